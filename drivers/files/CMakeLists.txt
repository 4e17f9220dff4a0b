# What the readers need, and their fuzzers and benchmark.
target_link_libraries(hotloop_drivers PRIVATE ZLIB::ZLIB iconv::iconv)

add_executable(hotloop_reading_benchmark EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/scripts/benchmarks/reading.cpp)
target_link_libraries(hotloop_reading_benchmark PRIVATE hotloop_drivers)

# scripts/fuzz builds this with its own flags. The target is for editors and clang-tidy.
add_library(hotloop_fuzzer OBJECT EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
target_link_libraries(hotloop_fuzzer PRIVATE hotloop_drivers)
