# cuda.so with the kernels' own source run on the host, under the sanitizers. The program finds its
# modules from its own place, so a second one stands beside it, which also brings their runtime.

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
set(emulated ${CMAKE_CURRENT_BINARY_DIR}/emulated)

add_library(hotloop_cuda_emulation OBJECT emulation/runtime.cpp emulation/threads.cpp)
set_target_properties(hotloop_cuda_emulation PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(hotloop_cuda_emulation PUBLIC emulation ${PROJECT_SOURCE_DIR})
target_link_libraries(hotloop_cuda_emulation PUBLIC Boost::context)
target_compile_options(hotloop_cuda_emulation PUBLIC ${sanitizers} -O1 -g1 -Wno-unknown-pragmas
  $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)
target_link_options(hotloop_cuda_emulation INTERFACE ${sanitizers})

file(GLOB kernels CONFIGURE_DEPENDS ../kernels/*.cu)
set_source_files_properties(${kernels} PROPERTIES LANGUAGE CXX)
add_library(hotloop_cuda_emulated MODULE ../module.cpp ../host/device.cpp ${kernels})
set_target_properties(hotloop_cuda_emulated PROPERTIES OUTPUT_NAME cuda PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${emulated}/lib/hotloop CXX_VISIBILITY_PRESET hidden)
target_include_directories(hotloop_cuda_emulated PRIVATE
  ${PROJECT_SOURCE_DIR}/kernels ${PROJECT_SOURCE_DIR}/kernels/include)
target_link_libraries(hotloop_cuda_emulated PRIVATE hotloop_cuda_emulation)

add_executable(hotloop_cuda_program ${PROJECT_SOURCE_DIR}/drivers/main.cpp sanitizer_options.cpp)
set_target_properties(hotloop_cuda_program PROPERTIES OUTPUT_NAME hotloop RUNTIME_OUTPUT_DIRECTORY ${emulated}/bin)
target_compile_options(hotloop_cuda_program PRIVATE -O0)
target_link_options(hotloop_cuda_program PRIVATE ${sanitizers}
  LINKER:--export-dynamic-symbol=__asan_default_options)
target_link_libraries(hotloop_cuda_program PRIVATE hotloop_drivers)
add_dependencies(hotloop_cuda_program hotloop_cuda_emulated)

add_executable(hotloop_cuda_emulation_tests emulation_test.cpp)
target_link_libraries(hotloop_cuda_emulation_tests PRIVATE hotloop_cuda_emulation GTest::gtest_main)
hotloop_add_tests(hotloop_cuda_emulation_tests)

add_executable(hotloop_cuda_tests commands_test.cpp ${PROJECT_SOURCE_DIR}/drivers/tests/program.cpp)
target_link_libraries(hotloop_cuda_tests PRIVATE hotloop_drivers GTest::gtest_main)
target_compile_definitions(hotloop_cuda_tests PRIVATE HOTLOOP_PROGRAM="$<TARGET_FILE:hotloop_cuda_program>")
add_dependencies(hotloop_cuda_tests hotloop_cuda_program)
hotloop_add_tests(hotloop_cuda_tests)

function(add_cuda_validation name)
  add_test(NAME cuda.${name} COMMAND hotloop_cuda_program validate --quick --timeout 100 ${ARGN})
endfunction()
add_cuda_validation(GaussianPassesTheQuickCases --variant cuda --kernel gaussian)
add_cuda_validation(OtherKernelsPassTheQuickCases --variant cuda
  --kernel advance_position,advance_position_packed,cholesky_batch,lu_batch)
# They start a thread for every entry at every step, so only small cases are quick.
add_cuda_validation(RodiniasKernelsPassSmallCases --variant cuda_reference --case
  known_factors/n:1/nrhs:1,known_factors/n:9/nrhs:0,known_factors/n:33/nrhs:1,graded/n:13/nrhs:2,subnormal_pivots/n:2/nrhs:1)

# For editors and clang-tidy.
find_path(HOTLOOP_CUDA_HEADERS cusolverDn.h HINTS $ENV{CUDA_PATH}/include PATHS /usr/local/cuda/include)
if(HOTLOOP_CUDA_HEADERS)
  add_library(hotloop_cuda_peers OBJECT EXCLUDE_FROM_ALL ../peers/cublas.cpp ../peers/cusolver.cpp)
  target_include_directories(hotloop_cuda_peers PRIVATE
    ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/kernels ${PROJECT_SOURCE_DIR}/kernels/include)
  target_include_directories(hotloop_cuda_peers SYSTEM PRIVATE ${HOTLOOP_CUDA_HEADERS})
endif()
