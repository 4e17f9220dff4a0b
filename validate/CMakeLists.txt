# Inputs, error measures and cases. This is the judge, so its arithmetic stays strict.

# The catalogue has what each kernels/FOLDER/kernel.cpp declares.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/kernels kernels/*/kernel.cpp)
list(TRANSFORM folders REPLACE "(.+)/.*" "\\1_kernels" OUTPUT_VARIABLE functions)
list(TRANSFORM folders REPLACE "(.+)/.*" "{\"\\1\", \\1_kernels}" OUTPUT_VARIABLE pairs)
list(JOIN functions ", " functions)
list(JOIN pairs ", " pairs)
configure_file(kernels/list.cpp.in list.cpp @ONLY)

add_library(hotloop_judge_settings INTERFACE)
target_include_directories(hotloop_judge_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(hotloop_judge_settings INTERFACE -fno-fast-math -ffp-contract=off)
target_link_libraries(hotloop_judge_settings INTERFACE hotloop::hotloop fmt::fmt OpenMP::OpenMP_CXX)

# The catalogue and the lists of cases do too little work to repay full optimization.
file(GLOB sources CONFIGURE_DEPENDS *.cpp kernels/*/*.cpp)
set(lists ${sources})
list(FILTER lists INCLUDE REGEX "/(argument_|dense_|solve_|)cases.cpp|/(catalogue|dense_calls|made_up_machine).cpp")
list(REMOVE_ITEM sources ${lists})
add_library(hotloop_cases OBJECT ${lists} ${CMAKE_CURRENT_BINARY_DIR}/list.cpp)
target_link_libraries(hotloop_cases PRIVATE hotloop_judge_settings)
compile_as_one(hotloop_cases ${quick_to_compile})

add_library(hotloop_validate STATIC ${sources} $<TARGET_OBJECTS:hotloop_cases>)
target_compile_definitions(hotloop_validate PRIVATE EIGEN_DONT_PARALLELIZE)
target_link_libraries(hotloop_validate PUBLIC hotloop_judge_settings PRIVATE Eigen3::Eigen)
compile_as_one(hotloop_validate)
# Only this needs Eigen's solvers, which then compile beside the rest.
set_source_files_properties(problem.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(HOTLOOP_BUILD_TESTS)
  add_subdirectory(tests)
endif()
