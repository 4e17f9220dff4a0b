# Everything that the build and the tests need, for a machine without root.
name: hotloop
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx
  - binutils
  - make
  - cmake >=3.22
  - benchmark
  - cli11
  - eigen
  - fmt
  - libhwloc>=2.4
  - nlohmann_json
  - tomlplusplus
  - zlib
  - gtest
  - libboost-devel
  - rapidcheck
  - simde
  - python >=3.10
  - llvm-tools
