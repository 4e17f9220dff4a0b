# The readers, which build and are tested without the program; their fuzzers and benchmark.
file(GLOB reader_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER reader_sources EXCLUDE REGEX "/output_file.cpp$")
add_library(hotloop_readers OBJECT ${reader_sources})
compile_as_one(hotloop_readers -fno-fast-math)
target_include_directories(hotloop_readers PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/kernels/include)
target_link_libraries(hotloop_readers PUBLIC fmt::fmt ZLIB::ZLIB iconv::iconv)

target_sources(hotloop_drivers PRIVATE output_file.cpp)
target_link_libraries(hotloop_drivers PRIVATE hotloop_readers)

add_executable(hotloop_reading_benchmark EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/scripts/benchmarks/reading.cpp)
target_link_libraries(hotloop_reading_benchmark PRIVATE hotloop_drivers)

# scripts/fuzz builds this with its own flags. The target is for editors and clang-tidy.
add_library(hotloop_fuzzer OBJECT EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
target_link_libraries(hotloop_fuzzer PRIVATE hotloop_readers)

if(HOTLOOP_BUILD_TESTS)
  file(GLOB test_sources CONFIGURE_DEPENDS tests/*.cpp)
  add_executable(hotloop_reader_tests ${test_sources} ../support/streams.cpp ../support/text.cpp)
  target_link_libraries(hotloop_reader_tests PRIVATE hotloop_readers GTest::gtest_main)
  hotloop_add_tests(hotloop_reader_tests)
endif()
