# Builds cuda/ beside the peers' modules, as the target hotloop_cuda. Nothing depends on it.
find_program(HOTLOOP_NVCC NAMES $ENV{CUDACXX} nvcc HINTS $ENV{CUDA_PATH}/bin PATHS /usr/local/cuda/bin)
if(NOT HOTLOOP_NVCC)
  return()
endif()
execute_process(COMMAND ${HOTLOOP_NVCC} --version OUTPUT_VARIABLE nvcc_version)
if(NOT nvcc_version MATCHES "release ([0-9]+)" OR CMAKE_MATCH_1 LESS 12)
  message(STATUS "cuda.so is not built: it needs CUDA 12 or later")
  return()
endif()

include(ExternalProject)
ExternalProject_Add(hotloop_cuda
  SOURCE_DIR ${PROJECT_SOURCE_DIR}/cuda
  PREFIX cuda-modules
  CONFIGURE_COMMAND ${CMAKE_COMMAND} -E env CUDACXX=${HOTLOOP_NVCC}
    ${CMAKE_COMMAND} <SOURCE_DIR> -G ${CMAKE_GENERATOR} --log-level=WARNING --no-warn-unused-cli
    -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DHOTLOOP_WERROR=${HOTLOOP_WERROR}
    -DCMAKE_LIBRARY_OUTPUT_DIRECTORY=${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/hotloop
  BUILD_ALWAYS ON
  INSTALL_COMMAND "")
