# The Python commands, and the sources that a study compiles, where the program looks for them.
set(data_folder ${PROJECT_BINARY_DIR}/share/hotloop)
file(MAKE_DIRECTORY ${data_folder})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/hotloop_tools ${data_folder}/hotloop_tools SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/kernels ${data_folder}/kernels SYMBOLIC)

add_executable(hotloop_builds_benchmark EXCLUDE_FROM_ALL benchmarks/builds.cpp)
target_link_libraries(hotloop_builds_benchmark PRIVATE ${CMAKE_DL_LIBS})
