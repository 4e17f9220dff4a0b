set(HOTLOOP_REFERENCE_DATA ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
  "The folder with golden/ and matrices/; their tests are skipped without it")

foreach(name faulty_kernels faulty_nodes faulty_ranks)
  add_library(hotloop_${name} MODULE ${name}.cpp)
  target_include_directories(hotloop_${name} PRIVATE ${PROJECT_SOURCE_DIR}/kernels/include)
  target_link_libraries(hotloop_${name} PRIVATE ${CMAKE_DL_LIBS})
endforeach()

file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(hotloop_program_tests program.cpp ${test_sources})
target_link_libraries(hotloop_program_tests PRIVATE hotloop_cluster GTest::gtest_main)
add_dependencies(hotloop_program_tests hotloop_program hotloop_lapack hotloop_faulty_kernels
  hotloop_faulty_lapack)
target_compile_definitions(hotloop_program_tests PRIVATE
  HOTLOOP_PROGRAM="$<TARGET_FILE:hotloop_program>"
  HOTLOOP_LAPACK="$<TARGET_FILE:hotloop_lapack>"
  HOTLOOP_FAULTY_KERNELS="$<TARGET_FILE:hotloop_faulty_kernels>"
  HOTLOOP_FAULTY_LAPACK="$<TARGET_FILE:hotloop_faulty_lapack>"
  HOTLOOP_REFERENCE_DATA="${HOTLOOP_REFERENCE_DATA}")
hotloop_add_tests(hotloop_program_tests)

if(TARGET hotloop_emulated)
  hotloop_add_emulated_test(Emulated.Avx512Commands hotloop_program_tests
    "Originals.*:Golden.ComdEnergies:Golden.Rodinia*:PublicMatrices.*")
endif()

# What scripts/check-aarch64 runs. Emulated arithmetic takes a hundred times as long.
if(CMAKE_CROSSCOMPILING_EMULATOR AND neon IN_LIST hotloop_isas)
  function(add_aarch64_test name)
    add_test(NAME AArch64.${name} COMMAND hotloop_program ${ARGN})
  endfunction()
  foreach(precision f64 f32)
    add_aarch64_test(PassesTheQuickCases/${precision}
      validate --quick --variant neon --precision ${precision} --threads 1,2 --timeout 300)
  endforeach()
  add_aarch64_test(Machine machine)
  set_tests_properties(AArch64.Machine PROPERTIES PASS_REGULAR_EXPRESSION "Variants +reference,.* neon")
  add_aarch64_test(Bench bench --kernel lu --variant reference,best,eigen --precision f32
    --size 20 --threads 1 --no-ceilings --timeout 300 --benchmark_repetitions=1)
  add_aarch64_test(Comd comd -x 4 -y 4 -z 4 -N 10 --out /dev/null)
endif()
