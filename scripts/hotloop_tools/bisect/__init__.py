"""`hotloop bisect`: which flags, and which pass, make a toolchain slow, wrong or crashing."""
