# cuda.so with the kernels' own source run on the host, under the sanitizers. The program finds its
# modules from its own place, so a second one stands beside it, which also brings their runtime.

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
set(emulated ${CMAKE_CURRENT_BINARY_DIR}/emulated)

add_library(hotloop_cuda_emulation OBJECT emulation/runtime.cpp emulation/threads.cpp)
set_target_properties(hotloop_cuda_emulation PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(hotloop_cuda_emulation PUBLIC emulation ${PROJECT_SOURCE_DIR})
target_link_libraries(hotloop_cuda_emulation PUBLIC Boost::context)
target_compile_options(hotloop_cuda_emulation PUBLIC ${sanitizers} -O1 -g1 -Wno-unknown-pragmas)
target_link_options(hotloop_cuda_emulation INTERFACE ${sanitizers})

file(GLOB kernels CONFIGURE_DEPENDS ../kernels/*.cu)
set_source_files_properties(${kernels} PROPERTIES LANGUAGE CXX)
add_library(hotloop_cuda_emulated MODULE ../module.cpp ../host/device.cpp ${kernels})
set_target_properties(hotloop_cuda_emulated PROPERTIES OUTPUT_NAME cuda PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${emulated}/lib/hotloop CXX_VISIBILITY_PRESET hidden)
target_include_directories(hotloop_cuda_emulated PRIVATE
  ${PROJECT_SOURCE_DIR}/kernels ${PROJECT_SOURCE_DIR}/kernels/include)
target_link_libraries(hotloop_cuda_emulated PRIVATE hotloop_cuda_emulation)

add_executable(hotloop_cuda_program ${PROJECT_SOURCE_DIR}/drivers/main.cpp)
set_target_properties(hotloop_cuda_program PROPERTIES OUTPUT_NAME hotloop RUNTIME_OUTPUT_DIRECTORY ${emulated}/bin)
target_compile_options(hotloop_cuda_program PRIVATE -O0)
target_link_options(hotloop_cuda_program PRIVATE ${sanitizers})
target_link_libraries(hotloop_cuda_program PRIVATE hotloop_drivers)
add_dependencies(hotloop_cuda_program hotloop_cuda_emulated)
