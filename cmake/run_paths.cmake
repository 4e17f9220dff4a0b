# How installed files find their shared libraries with no LD_LIBRARY_PATH: our own by a relative
# path, and those of a module or a conda prefix by an absolute one. What scripts/setup.sh has put in
# the checkout is copied, since the checkout may be deleted.

set(checkout_prefix ${PROJECT_SOURCE_DIR}/.deps/build)
set(copies_dependencies OFF)
if(EXISTS ${checkout_prefix})
  file(REAL_PATH ${checkout_prefix} checkout_prefix)
  file(REAL_PATH ${CMAKE_CXX_COMPILER} compiler)
  cmake_path(IS_PREFIX checkout_prefix ${compiler} copies_dependencies)
endif()
set(copies_folder lib/hotloop/dependencies)

# CMake leaves out the folders that the compiler searches by itself: its own, and LIBRARY_PATH's.
set(compiler_folders)
if(NOT copies_dependencies AND NOT CMAKE_CROSSCOMPILING)
  foreach(folder IN LISTS CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
    file(GLOB libraries ${folder}/lib*.so*)
    list(FILTER libraries INCLUDE
      REGEX "/lib(stdc\\+\\+|c\\+\\+|gomp|omp|iomp5|benchmark|fmt|hwloc|mpi|z)\\.so[^/]*$")
    # A folder with a C library is the system's, or a toolchain's stand-in for it.
    if(libraries AND NOT folder MATCHES "^(/usr)?/lib(64)?(/|$)" AND NOT EXISTS ${folder}/libc.so.6)
      list(APPEND compiler_folders ${folder})
    endif()
  endforeach()
endif()

# Call this after install(TARGETS) has put the targets in `folder`.
function(hotloop_set_run_paths component folder)
  set(places ${library_folder})
  if(folder STREQUAL bin)
    list(APPEND places lib)  # as in the build folder
  endif()
  if(copies_dependencies)
    list(APPEND places ${copies_folder})
  endif()
  foreach(place IN LISTS places)
    cmake_path(RELATIVE_PATH place BASE_DIRECTORY ${folder})
    list(APPEND paths "$ORIGIN/${place}")
  endforeach()
  list(APPEND paths ${CMAKE_INSTALL_RPATH} ${compiler_folders})
  list(REMOVE_DUPLICATES paths)
  # A path that CMake is to rewrite gets padded with empty entries, which mean the current folder.
  set_target_properties(${ARGN} PROPERTIES
    INSTALL_RPATH "${paths}" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)

  if(copies_dependencies)
    foreach(target IN LISTS ARGN)
      install(CODE "
        include([[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/copy_dependencies.cmake]])
        hotloop_copy_dependencies(\"$<TARGET_FILE:${target}>\" [[${folder}]]
          [[${checkout_prefix}]] [[${copies_folder}]])" COMPONENT ${component})
    endforeach()
  endif()
endfunction()
