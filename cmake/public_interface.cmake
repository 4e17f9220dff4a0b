# What the libraries show to their users.

# Hidden visibility does not cover instances of the standard library's templates. The symbols get no
# version, so that a study's builds and other LAPACKs can stand in for these libraries.
function(hotloop_export_only target)
  list(JOIN ARGN "; " patterns)
  set(script ${PROJECT_BINARY_DIR}/${target}.map)
  file(CONFIGURE OUTPUT ${script} CONTENT "{ global: @patterns@; local: *; };\n" @ONLY)
  target_link_options(${target} PRIVATE "LINKER:--version-script=${script}")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
endfunction()

hotloop_export_only(hotloop hotloop_*)
hotloop_export_only(hotloop_lapack s*_ d*_)

# For hotloop.hpp. Asking for it in a project that has only C would be an error.
target_compile_features(hotloop INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>)
set_target_properties(hotloop_lapack PROPERTIES EXPORT_NAME lapack)
