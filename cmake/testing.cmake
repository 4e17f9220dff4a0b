enable_testing()
include(GoogleTest)

# scripts/tests/install builds the examples as a user would. The target is for editors and clang-tidy.
enable_language(C)
add_library(hotloop_examples OBJECT EXCLUDE_FROM_ALL examples/library/solve.c examples/library/solve.cpp
  examples/kernels/jacobi.c examples/kernels/kahan.c)
target_link_libraries(hotloop_examples PRIVATE hotloop::hotloop)

function(hotloop_add_tests target)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  compile_as_one(${target} -O0)
  gtest_discover_tests(${target} NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 900)
endfunction()

# Runs some of a target's tests on the emulated avx512 variant. It may skip none of them.
function(hotloop_add_emulated_test name target filter)
  add_test(NAME ${name}
    COMMAND ${CMAKE_COMMAND} -E env
      LD_PRELOAD=$<TARGET_FILE:hotloop_emulated> $<TARGET_FILE:${target}> --gtest_filter=${filter})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1800
    FAIL_REGULAR_EXPRESSION "lacks AVX-512;Running 0 tests")
endfunction()
