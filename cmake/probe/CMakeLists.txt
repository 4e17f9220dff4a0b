# Configures only if everything that the build needs is there. Used by scripts/setup.sh.
cmake_minimum_required(VERSION 3.22)
project(probe LANGUAGES CXX)
if((CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 11) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 14))
  message(FATAL_ERROR "hotloop needs GCC 11 or Clang 14, or later")
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)
include(../dependencies.cmake)

if(HOTLOOP_BUILD_TESTS)
  execute_process(COMMAND python3 -c "import ensurepip, sys; assert sys.version_info >= (3, 10)"
    RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "the tests need python3, version 3.10 or later, with its venv module")
  endif()
endif()
