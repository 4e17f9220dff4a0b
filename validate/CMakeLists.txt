# Inputs, error measures and cases. This is the judge, so its arithmetic stays strict.

# The catalogue has what each kernels/FOLDER/kernel.cpp declares.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/kernels kernels/*/kernel.cpp)
list(TRANSFORM folders REPLACE "(.+)/.*" "\\1_kernels" OUTPUT_VARIABLE functions)
list(TRANSFORM folders REPLACE "(.+)/.*" "{\"\\1\", \\1_kernels}" OUTPUT_VARIABLE pairs)
list(JOIN functions ", " functions)
list(JOIN pairs ", " pairs)
configure_file(kernels/list.cpp.in list.cpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp kernels/*/*.cpp)
add_library(hotloop_validate STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/list.cpp)
target_include_directories(hotloop_validate PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(hotloop_validate PUBLIC -fno-fast-math -ffp-contract=off)
target_compile_definitions(hotloop_validate PRIVATE EIGEN_DONT_PARALLELIZE)
target_link_libraries(hotloop_validate
  PUBLIC hotloop::hotloop fmt::fmt OpenMP::OpenMP_CXX PRIVATE Eigen3::Eigen)

# The kernels' folders all use the same local names, and only one file needs Eigen's solvers.
compile_as_one(hotloop_validate)
set(apart ${sources})
list(FILTER apart INCLUDE REGEX "/validate/(kernels/[^/]+/[^/]+|problem.cpp)$")
set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The catalogue and the lists of cases do too little work to repay full optimization.
list(FILTER sources INCLUDE REGEX "/(argument_|dense_|solve_|)cases.cpp|/(catalogue|dense_calls|made_up_machine).cpp")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${quick_to_compile}")

if(HOTLOOP_BUILD_TESTS)
  add_subdirectory(tests)
endif()
