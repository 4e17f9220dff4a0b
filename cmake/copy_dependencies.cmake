# Runs at install time, once the file `built` is installed in `folder`: copies the libraries that it
# takes from `prefix`, and drops that prefix from its run path, where conda's compiler put it.
function(hotloop_copy_dependencies built folder prefix copies_folder)
  # Asks the loader, because file(GET_RUNTIME_DEPENDENCIES) misses some of them.
  execute_process(COMMAND ${CMAKE_COMMAND} -E env --unset=LD_LIBRARY_PATH ldd "${built}"
    OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "=> /[^\n]+ \\(0x" libraries "${listing}")
  list(TRANSFORM libraries REPLACE "=> (.+) \\(0x" "\\1")
  foreach(library IN LISTS libraries)
    file(REAL_PATH "${library}" real)
    cmake_path(IS_PREFIX prefix "${real}" is_in_prefix)
    if(is_in_prefix)
      file(INSTALL "${library}" DESTINATION "${CMAKE_INSTALL_PREFIX}/${copies_folder}"
        FOLLOW_SYMLINK_CHAIN MESSAGE_LAZY)
    endif()
  endforeach()
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)

  cmake_path(GET built FILENAME name)
  set(installed "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/${folder}/${name}")
  file(READ_ELF "${installed}" RPATH old_style RUNPATH new_style)
  set(paths ${old_style} ${new_style})
  list(FILTER paths EXCLUDE REGEX "/\\.deps/build(/|$)")
  list(JOIN paths : paths)
  file(RPATH_SET FILE "${installed}" NEW_RPATH "${paths}")
endfunction()
