enable_language(C)

add_executable(hotloop_library_tests from_c.c interface_test.cpp judge_test.cpp kernels_test.cpp
  workspace_test.cpp)
target_link_libraries(hotloop_library_tests PRIVATE hotloop_validate GTest::gtest_main)
hotloop_add_tests(hotloop_library_tests)

add_executable(hotloop_lapack_tests lapack_test.cpp)
set_target_properties(hotloop_lapack_tests PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(hotloop_lapack_tests PRIVATE hotloop::lapack hotloop::hotloop GTest::gtest_main)
hotloop_add_tests(hotloop_lapack_tests)

# A sanitized library cannot be preloaded into a program that is not.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME Lapack.PassesLapacksOwnTestPrograms
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_lapack_testers.sh
      $<TARGET_FILE:hotloop_program> $<TARGET_FILE:hotloop_lapack>)
  set_tests_properties(Lapack.PassesLapacksOwnTestPrograms PROPERTIES SKIP_RETURN_CODE 77)
endif()

foreach(isa IN LISTS hotloop_isas)
  add_test(NAME Objects.KeepToTheirInstructionSet/${isa}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_objects.sh ${isa}
      $<TARGET_OBJECTS:hotloop_${isa}> $<TARGET_OBJECTS:hotloop_probes_${isa}>
    COMMAND_EXPAND_LISTS)
endforeach()

# The library again, with the AVX-512 source emulated. Preloaded, it replaces the real one.
if(avx512 IN_LIST hotloop_isas)
  hotloop_add_isa_objects(hotloop_emulated_avx512 avx512 SOURCES ${hotloop_tuned_sources}
    FLAGS ${hotloop_avx2_flags} -O1 -Wno-psabi -include ${CMAKE_CURRENT_SOURCE_DIR}/emulation/avx512.hpp)
  target_include_directories(hotloop_emulated_avx512 SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})

  add_library(hotloop_emulated SHARED emulation/processor.cpp
    $<TARGET_OBJECTS:hotloop_portable> $<TARGET_OBJECTS:hotloop_scalar>
    $<TARGET_OBJECTS:hotloop_avx2> $<TARGET_OBJECTS:hotloop_emulated_avx512>)
  target_link_libraries(hotloop_emulated PRIVATE hotloop_kernel_settings)

  hotloop_add_emulated_test(Emulated.Avx512Kernels hotloop_library_tests "*avx512:Interface.*")
endif()
