# Configures only if everything that the build needs is there. Used by scripts/setup.
cmake_minimum_required(VERSION 3.22)
project(probe LANGUAGES CXX)
if((CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 11) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 14))
  message(FATAL_ERROR "hotloop needs GCC 11 or Clang 14, or later")
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)
include(../dependencies.cmake)
