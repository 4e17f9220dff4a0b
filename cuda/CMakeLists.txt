# The modules for the GPU. They are a project of their own, which needs nothing but CMake and CUDA.
cmake_minimum_required(VERSION 3.22)
project(hotloop_cuda LANGUAGES CXX)

option(HOTLOOP_WERROR "Treat warnings and register spills as errors" OFF)
set(CMAKE_BUILD_TYPE Release)

# nvcc refuses a compiler that is newer than itself, which must not stop the rest of hotloop's build.
include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  unset(CMAKE_CUDA_COMPILER CACHE)
  message(WARNING "nvcc does not work, so cuda.so is not built. CUDACXX names nvcc, and CUDAHOSTCXX "
    "a compiler that it accepts.")
  return()
endif()

# Later GPUs compile sm_90's PTX as it loads.
if(NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES 80-real 90 CACHE STRING "The GPUs to compile for")
endif()
enable_language(CUDA)
find_package(CUDAToolkit 12 REQUIRED)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_SHARED_MODULE_PREFIX "")
include_directories(.. ../kernels ../kernels/include ptx)
link_libraries(CUDA::cudart_static)

set(cxx_flags -Wall -Wextra -Wshadow)
# CMake knows C++20 for CUDA only from 3.25.2 on.
set(cuda_flags -std=c++20 --expt-relaxed-constexpr -Xptxas=--warn-on-spills,--warn-on-local-memory-usage)
if(HOTLOOP_WERROR)
  list(APPEND cxx_flags -Werror)
  list(APPEND cuda_flags -Werror=all-warnings -Xptxas=--warning-as-error)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${cxx_flags}>" "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_flags}>")

add_library(device OBJECT host/device.cpp)

file(GLOB kernels CONFIGURE_DEPENDS kernels/*.cu)
add_library(cuda MODULE module.cpp ${kernels})
target_link_libraries(cuda PRIVATE device)

foreach(peer cublas cusolver)
  if(TARGET CUDA::${peer})
    add_library(${peer} MODULE peers/${peer}.cpp)
    target_link_libraries(${peer} PRIVATE device CUDA::${peer} CUDA::cublas)
  endif()
endforeach()
