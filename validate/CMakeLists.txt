# Inputs, error measures and cases. This is the judge, so its arithmetic stays strict.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(hotloop_validate STATIC ${sources})
target_include_directories(hotloop_validate PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(hotloop_validate PUBLIC -fno-fast-math -ffp-contract=off)
target_compile_definitions(hotloop_validate PRIVATE EIGEN_DONT_PARALLELIZE)
target_link_libraries(hotloop_validate
  PUBLIC hotloop::hotloop fmt::fmt OpenMP::OpenMP_CXX PRIVATE Eigen3::Eigen)

# The lists of cases do too little work to repay the time that full optimization takes to compile.
list(FILTER sources INCLUDE REGEX "/(argument_|dense_|)cases.cpp|/dense_trial.cpp")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${quick_to_compile}")
hotloop_add_from_kernels(hotloop_validate FILE cases.cpp OPTIONS ${quick_to_compile}
  HEADER validate/cases.hpp LIST case_sources TYPE CaseSource NAME add_\\1_cases)

if(HOTLOOP_BUILD_TESTS)
  add_subdirectory(tests)
endif()
