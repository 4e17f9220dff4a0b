# Inputs, error measures and cases. This is the judge, so its arithmetic stays strict.
add_library(hotloop_validate STATIC
  atom_cases.cpp atoms.cpp breakdown_cases.cpp cases.cpp dense_cases.cpp dense_trials.cpp
  families.cpp implementation.cpp measure.cpp norm_estimate.cpp ratios.cpp)
target_include_directories(hotloop_validate PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(hotloop_validate PUBLIC -fno-fast-math -ffp-contract=off)
target_compile_definitions(hotloop_validate PRIVATE EIGEN_DONT_PARALLELIZE)
target_link_libraries(hotloop_validate
  PUBLIC hotloop::hotloop fmt::fmt OpenMP::OpenMP_CXX PRIVATE Eigen3::Eigen)

if(HOTLOOP_BUILD_TESTS)
  add_subdirectory(tests)
endif()
