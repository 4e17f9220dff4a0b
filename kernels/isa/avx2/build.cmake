# Packing the scalar chains of small factorizations into vectors costs Clang a tenth.
hotloop_declare_isa(PLACE 2 PROCESSORS "x86_64|AMD64" FLAGS -mavx2 -mfma -fno-tree-slp-vectorize)
