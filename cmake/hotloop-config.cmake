# Gives hotloop::hotloop and hotloop::lapack. The libraries bring their own OpenMP runtime along.
include("${CMAKE_CURRENT_LIST_DIR}/hotloop-targets.cmake")
