hotloop_declare_isa(PLACE 4 PROCESSORS "aarch64|arm64" FLAGS -fno-tree-slp-vectorize)
