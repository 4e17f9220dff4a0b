enable_language(C)

set(pipeline_tests pipeline_test.cpp ${PROJECT_SOURCE_DIR}/kernels/core/crew.cpp
  ${PROJECT_SOURCE_DIR}/kernels/core/numa.cpp ${PROJECT_SOURCE_DIR}/kernels/core/pipeline.cpp)

add_executable(hotloop_library_tests from_c.c floating_point_test.cpp forces_test.cpp
  interface_test.cpp judge_test.cpp kernels_test.cpp paths_test.cpp planted_faults.cpp
  processor_test.cpp product_test.cpp properties_test.cpp workspace_test.cpp ${pipeline_tests})
target_include_directories(hotloop_library_tests PRIVATE ${PROJECT_SOURCE_DIR}/kernels)
target_link_libraries(hotloop_library_tests PRIVATE hotloop_validate GTest::gtest_main rapidcheck)
hotloop_add_tests(hotloop_library_tests)

# Needs only the library, so that the races preset can build it alone.
add_executable(hotloop_race_tests EXCLUDE_FROM_ALL races_test.cpp ${pipeline_tests})
target_include_directories(hotloop_race_tests PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/kernels)
target_link_libraries(hotloop_race_tests PRIVATE hotloop::hotloop OpenMP::OpenMP_CXX GTest::gtest_main)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  hotloop_add_tests(hotloop_race_tests)

  # ThreadSanitizer judges by C++'s memory model, and so finds on x86 what only Arm would get wrong.
  add_executable(hotloop_weakened_tests EXCLUDE_FROM_ALL ${pipeline_tests})
  target_include_directories(hotloop_weakened_tests PRIVATE ${PROJECT_SOURCE_DIR}/kernels)
  target_compile_options(hotloop_weakened_tests PRIVATE
    -O0 -include ${CMAKE_CURRENT_SOURCE_DIR}/weakened_order.hpp)
  target_link_libraries(hotloop_weakened_tests PRIVATE hotloop::hotloop GTest::gtest_main)
  add_dependencies(hotloop_race_tests hotloop_weakened_tests)
  add_test(NAME Races.AWeakerMemoryOrderIsFound COMMAND hotloop_weakened_tests)
  set_tests_properties(Races.AWeakerMemoryOrderIsFound PROPERTIES PASS_REGULAR_EXPRESSION "data race")
endif()

add_executable(hotloop_lapack_tests lapack_test.cpp)
set_target_properties(hotloop_lapack_tests PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(hotloop_lapack_tests PRIVATE hotloop::lapack hotloop::hotloop GTest::gtest_main)
hotloop_add_tests(hotloop_lapack_tests)

add_library(hotloop_faulty_lapack MODULE faulty_lapack.cpp)
target_link_libraries(hotloop_faulty_lapack PRIVATE hotloop::hotloop)

add_test(NAME Validate.PassesTheQuickCases COMMAND hotloop_program validate --quick)

# A sanitizer adds code and imports of its own, and cannot be preloaded into other programs.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()

# The tests of an instruction set's own parts, which can run where the variant NEEDED can.
function(add_isa_tests name isa needed)
  set(target hotloop_${name}_parts)
  hotloop_add_isa_objects(${target} ${isa} SOURCES plan_test.cpp vector_test.cpp FLAGS ${ARGN} -O0)
  target_link_libraries(${target} PRIVATE GTest::gtest)
  add_executable(${target}_tests isa_guard.cpp $<TARGET_OBJECTS:${target}>)
  set_target_properties(${target}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_definitions(${target}_tests PRIVATE HOTLOOP_NEEDED_VARIANT="${needed}")
  target_link_libraries(${target}_tests PRIVATE hotloop::hotloop GTest::gtest_main)
  add_test(NAME VectorsAndPlans/${name} COMMAND ${target}_tests)
  set_tests_properties(VectorsAndPlans/${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

foreach(isa IN LISTS hotloop_isas)
  add_isa_tests(${isa} ${isa} ${isa} ${hotloop_${isa}_flags})
endforeach()

add_executable(hotloop_guest_tests process_test.cpp $<$<NOT:$<CONFIG:Debug>>:stack_test.cpp>)
target_link_libraries(hotloop_guest_tests PRIVATE hotloop_validate GTest::gtest_main)
hotloop_add_tests(hotloop_guest_tests)
# This holds the variants that cannot run here to a small stack too.
foreach(isa IN LISTS hotloop_isas)
  target_compile_options(hotloop_${isa} PRIVATE $<$<CONFIG:Release>:-Wframe-larger-than=6144>)
endforeach()

set(scripts ${CMAKE_CURRENT_SOURCE_DIR})
set(libraries $<TARGET_FILE:hotloop> $<TARGET_FILE:hotloop_lapack>)

function(add_lapack_testers name preload)
  add_test(NAME ${name} COMMAND ${scripts}/run_lapack_testers.sh $<TARGET_FILE:hotloop_program> ${preload} ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()
add_lapack_testers(Lapack.PassesLapacksOwnTestPrograms $<TARGET_FILE:hotloop_lapack>)

add_test(NAME Libraries.NeverPrintOrExit COMMAND ${scripts}/check_libraries.sh imports ${libraries})
add_test(NAME Libraries.ImportCheckCanFail
  COMMAND ${scripts}/check_libraries.sh imports $<TARGET_FILE:hotloop_faulty_lapack>)
set_tests_properties(Libraries.ImportCheckCanFail PROPERTIES PASS_REGULAR_EXPRESSION "Forbidden imports")

if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  return()
endif()

foreach(isa IN LISTS hotloop_isas)
  add_test(NAME Objects.KeepToTheirInstructionSet/${isa}
    COMMAND ${scripts}/check_objects.sh ${isa}
      $<TARGET_OBJECTS:hotloop_${isa}> $<TARGET_OBJECTS:hotloop_probes_${isa}>
    COMMAND_EXPAND_LISTS)
endforeach()

if(HOTLOOP_LEAVE_OUT)
  return()
endif()

add_test(NAME Libraries.LeakNoWideInstruction
  COMMAND ${scripts}/check_libraries.sh instructions ${libraries} $<TARGET_FILE:hotloop_program>)
add_test(NAME Libraries.LeakCheckCanFail
  COMMAND ${scripts}/check_libraries.sh instructions $<TARGET_FILE:hotloop_eigen_avx2>)
set_tests_properties(Libraries.LeakCheckCanFail PROPERTIES PASS_REGULAR_EXPRESSION "Forbidden instructions")

add_test(NAME Libraries.RunOnOlderProcessors
  COMMAND ${scripts}/run_on_older_processors.sh $<TARGET_FILE:hotloop_program> $<TARGET_FILE:hotloop>)
set_tests_properties(Libraries.RunOnOlderProcessors PROPERTIES SKIP_RETURN_CODE 77)

# The library again, with the AVX-512 source emulated. Preloaded, it replaces the real one.
set(emulation ${hotloop_avx2_flags} -Wno-psabi -include ${CMAKE_CURRENT_SOURCE_DIR}/emulation/avx512.hpp)
hotloop_add_isa_objects(hotloop_emulated_avx512 avx512 SOURCES ${hotloop_tuned_sources}
  FLAGS ${emulation} -O1 -DHOTLOOP_QUICK_TO_COMPILE)
add_isa_tests(emulated_avx512 avx512 avx2 ${emulation})
foreach(target hotloop_emulated_avx512 hotloop_emulated_avx512_parts)
  target_include_directories(${target} SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
endforeach()

add_library(hotloop_emulated SHARED emulation/processor.cpp
  $<TARGET_OBJECTS:hotloop_portable> $<TARGET_OBJECTS:hotloop_scalar>
  $<TARGET_OBJECTS:hotloop_avx2> $<TARGET_OBJECTS:hotloop_emulated_avx512>)
target_link_libraries(hotloop_emulated PRIVATE hotloop_kernel_settings)

hotloop_add_emulated_test(Emulated.Avx512Kernels hotloop_library_tests "*avx512:Interface.*")
add_test(NAME Emulated.Avx512PassesTheQuickCases
  COMMAND ${CMAKE_COMMAND} -E env LD_PRELOAD=$<TARGET_FILE:hotloop_emulated>
    $<TARGET_FILE:hotloop_program> validate --quick --variant avx512)
add_lapack_testers(Emulated.Avx512PassesLapacksOwnTestPrograms
  $<TARGET_FILE:hotloop_lapack>:$<TARGET_FILE:hotloop_emulated> avx512)
