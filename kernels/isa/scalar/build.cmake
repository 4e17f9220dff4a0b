# Its place in the list of variants, the processors that it is built for, and its flags.
hotloop_declare_isa(PLACE 1 PROCESSORS ".*" FLAGS -fno-tree-vectorize -fno-tree-slp-vectorize)
