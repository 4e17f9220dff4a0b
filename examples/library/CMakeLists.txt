# Uses an installed hotloop, or with -DHOTLOOP_GIT_URL=..., fetches and builds the library.
cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES C CXX)

if(HOTLOOP_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(hotloop GIT_REPOSITORY ${HOTLOOP_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(hotloop)
else()
  find_package(hotloop 1.0 REQUIRED)
endif()

add_executable(solve_c solve.c)
target_link_libraries(solve_c PRIVATE hotloop::hotloop)

add_executable(solve_cpp solve.cpp)
target_link_libraries(solve_cpp PRIVATE hotloop::hotloop)
