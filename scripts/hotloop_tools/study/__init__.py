"""Compiler studies: the kernel library built by several toolchains, and timed by one harness."""
