# Inputs, error measures and cases. This is the judge, so its arithmetic stays strict.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(hotloop_validate STATIC ${sources})
target_include_directories(hotloop_validate PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(hotloop_validate PUBLIC -fno-fast-math -ffp-contract=off)
target_compile_definitions(hotloop_validate PRIVATE EIGEN_DONT_PARALLELIZE)
target_link_libraries(hotloop_validate
  PUBLIC hotloop::hotloop fmt::fmt OpenMP::OpenMP_CXX PRIVATE Eigen3::Eigen)

# Compiles each kernel's FILE into the judge, and defines the function LIST, declared in HEADER, to
# return what they define: functions of type TYPE, each named by NAME with its folder for \\1.
function(hotloop_add_from_kernels)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "FILE;HEADER;LIST;TYPE;NAME" OPTIONS)
  list(TRANSFORM hotloop_kernel_folders REPLACE "(.+)" ${given_NAME} OUTPUT_VARIABLE names)
  list(JOIN names ", " names)
  configure_file(kernels/list.cpp.in ${given_LIST}.cpp @ONLY)
  target_sources(hotloop_validate PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${given_LIST}.cpp)
  foreach(folder IN LISTS hotloop_kernel_folders)
    set(source kernels/${folder}/${given_FILE})
    target_sources(hotloop_validate PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES
      COMPILE_OPTIONS "${given_OPTIONS}" SKIP_PRECOMPILE_HEADERS ON)
  endforeach()
endfunction()

# The lists of cases do too little work to repay the time that full optimization takes to compile.
list(FILTER sources INCLUDE REGEX "/(argument_|dense_|)cases.cpp|/dense_calls.cpp|/made_up_machine.cpp")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${quick_to_compile}")
hotloop_add_from_kernels(FILE cases.cpp OPTIONS ${quick_to_compile}
  HEADER validate/cases.hpp LIST case_sources TYPE CaseSource NAME add_\\1_cases)
hotloop_add_from_kernels(FILE workload.cpp
  HEADER validate/workload.hpp LIST benchmark_sources TYPE BenchmarkSource NAME \\1_benchmarks)

if(HOTLOOP_BUILD_TESTS)
  add_subdirectory(tests)
endif()
