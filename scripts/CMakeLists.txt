# The Python commands, and the sources that a study compiles, where the program looks for them.
set(data_folder ${PROJECT_BINARY_DIR}/share/hotloop)
file(MAKE_DIRECTORY ${data_folder})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/hotloop_tools ${data_folder}/hotloop_tools SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/kernels ${data_folder}/kernels SYMBOLIC)

add_executable(hotloop_builds_benchmark EXCLUDE_FROM_ALL benchmarks/builds.cpp)
target_link_libraries(hotloop_builds_benchmark PRIVATE ${CMAKE_DL_LIBS})

add_library(hotloop_recorder MODULE EXCLUDE_FROM_ALL benchmarks/recorder.cpp
  ${PROJECT_SOURCE_DIR}/kernels/core/processor.cpp
  "$<FILTER:$<TARGET_OBJECTS:hotloop_portable>,EXCLUDE,/(crew|pipeline|team)\\.cpp>")
foreach(isa IN LISTS hotloop_isas)
  target_sources(hotloop_recorder PRIVATE $<TARGET_OBJECTS:hotloop_${isa}>)
endforeach()
target_link_libraries(hotloop_recorder PRIVATE hotloop_kernel_settings nlohmann_json::nlohmann_json)
