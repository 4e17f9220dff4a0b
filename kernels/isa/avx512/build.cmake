hotloop_declare_isa(PLACE 3 PROCESSORS "x86_64|AMD64"
  FLAGS -mavx512f -mavx512vl -mavx512dq -mfma -fno-tree-slp-vectorize)
