# A relocatable installation. Only the libraries' folder can be chosen: the programs find bin/,
# lib/hotloop/ and share/hotloop/ from their own place, as they do in a build folder.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(library_folder ${CMAKE_INSTALL_LIBDIR})
if(IS_ABSOLUTE ${library_folder})
  file(RELATIVE_PATH library_folder ${CMAKE_INSTALL_PREFIX} ${library_folder})
endif()
set(data_folder share/hotloop)
set(generated ${PROJECT_BINARY_DIR}/installation)
include(${CMAKE_CURRENT_LIST_DIR}/run_paths.cmake)

# Builds all that is installed, and no tests.
add_custom_target(hotloop_installables)

# hotloop_install(COMPONENT FOLDER TARGET... [EXPORT NAME])
function(hotloop_install component folder)
  cmake_parse_arguments(PARSE_ARGV 2 given "" EXPORT "")
  set(targets ${given_UNPARSED_ARGUMENTS})
  add_dependencies(hotloop_installables ${targets})
  install(TARGETS ${ARGN}
    RUNTIME DESTINATION ${folder} COMPONENT ${component}
    LIBRARY DESTINATION ${folder} COMPONENT ${component})
  hotloop_set_run_paths(${component} ${folder} ${targets})
endfunction()

hotloop_install(library ${library_folder} hotloop hotloop_lapack EXPORT hotloop)
install(DIRECTORY kernels/include/hotloop DESTINATION include COMPONENT library)
install(FILES LICENSE DESTINATION share/doc/hotloop RENAME copyright COMPONENT library)

set(package_folder ${library_folder}/cmake/hotloop)
install(EXPORT hotloop NAMESPACE hotloop:: FILE hotloop-targets.cmake
  DESTINATION ${package_folder} COMPONENT library)
# Every release serves the programs that were written for an earlier one.
write_basic_package_version_file(${generated}/hotloop-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES cmake/hotloop-config.cmake ${generated}/hotloop-config-version.cmake
  DESTINATION ${package_folder} COMPONENT library)

function(hotloop_install_pkg_config name library description)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
    BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}/${library_folder}/pkgconfig OUTPUT_VARIABLE up_to_prefix)
  configure_file(cmake/hotloop.pc.in ${generated}/${name}.pc @ONLY)
  install(FILES ${generated}/${name}.pc DESTINATION ${library_folder}/pkgconfig COMPONENT library)
endfunction()
hotloop_install_pkg_config(hotloop hotloop "${PROJECT_DESCRIPTION}")
hotloop_install_pkg_config(hotloop-lapack hotloop_lapack "hotloop's kernels under LAPACK's names")

if(NOT HOTLOOP_BUILD_PROGRAMS)
  return()
endif()

hotloop_install(programs bin hotloop_program)
list(TRANSFORM hotloop_isas PREPEND hotloop_eigen_ OUTPUT_VARIABLE modules)
list(APPEND modules hotloop_blas hotloop_mkl_unlock)
if(TARGET hotloop_native)
  list(APPEND modules hotloop_native)
  install(FILES $<TARGET_FILE_DIR:hotloop_native>/native.cpuinfo
    DESTINATION lib/hotloop COMPONENT programs)
endif()
hotloop_install(programs lib/hotloop ${modules})
# They are there only after a whole build. The peers need the toolkit's libraries, and cuda.so none.
set(built ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/hotloop)
install(FILES ${built}/cuda.so DESTINATION lib/hotloop COMPONENT programs OPTIONAL)
install(FILES ${built}/cublas.so ${built}/cusolver.so DESTINATION lib/hotloop COMPONENT gpu-peers OPTIONAL)
if(TARGET hotloop_mpi)
  hotloop_install(mpi bin hotloop_mpi)
endif()

# Each shell loads these when the command is first completed.
function(hotloop_install_completion component program)
  install(FILES scripts/completion/hotloop.bash DESTINATION share/bash-completion/completions
    RENAME ${program} COMPONENT ${component})
  install(FILES scripts/completion/hotloop.fish DESTINATION share/fish/vendor_completions.d
    RENAME ${program}.fish COMPONENT ${component})
endfunction()
hotloop_install_completion(programs hotloop)
if(TARGET hotloop_mpi)
  hotloop_install_completion(mpi hotloop-mpi)
endif()
# Debian's zsh reads only vendor-completions under /usr, and others read site-functions.
foreach(folder site-functions vendor-completions)
  install(FILES scripts/completion/hotloop.zsh DESTINATION share/zsh/${folder}
    RENAME _hotloop COMPONENT programs)
endforeach()

configure_file(cmake/modulefile.in ${generated}/modulefile @ONLY)
install(FILES ${generated}/modulefile DESTINATION ${data_folder}/modulefiles/hotloop
  RENAME ${PROJECT_VERSION} COMPONENT programs)

# `study` and `loops` compile the kernels.
install(DIRECTORY kernels ${hotloop_generated_headers} DESTINATION ${data_folder} COMPONENT programs
  REGEX "CMakeLists.txt|\\.cmake$" EXCLUDE)
# The manual's commands find these where they are in a checkout.
install(PROGRAMS scripts/fetch-libomp scripts/fetch-peers DESTINATION ${data_folder}/scripts COMPONENT programs)
install(FILES scripts/setup.sh DESTINATION ${data_folder}/scripts COMPONENT programs)
install(DIRECTORY scripts/hotloop_tools docs examples results schemas
  DESTINATION ${data_folder} COMPONENT programs
  PATTERN "*.sbatch" PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE
  REGEX "/(__pycache__|hotloop_tools/publishing|examples/library/build)$" EXCLUDE)
file(CONFIGURE OUTPUT ${generated}/library-folder CONTENT "@library_folder@\n" @ONLY)
install(FILES README.md CHANGELOG.md LICENSE CITATION.cff
  ${PROJECT_BINARY_DIR}/${data_folder}/kernels.json ${generated}/library-folder
  DESTINATION ${data_folder} COMPONENT programs)
