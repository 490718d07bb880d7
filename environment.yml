# All that the build and the tests need, without root. docs/installing.md has the commands.
name: ndfn
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binutils
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config

  - blosc
  - cli11
  - fmt>=12
  - font-ttf-dejavu
  - freetype
  # Unbounded, it stays at 1.14 so that hdf5plugin can have the newest Python.
  - hdf5 >=2 nompi*
  - isa-l
  - libdeflate
  - libhwy>=1.4
  - libpng
  - libutf8proc
  - libzip
  - lz4-c
  - mpfr >=4.2
  - nlohmann_json
  - openmpi
  # Unbounded, it falls back to 1.10, with its own copy of fmt, whenever fmt is ahead of it.
  - spdlog>=1.17
  - zlib
  - zstd
  # HDF5's plugins for bitshuffle, LZ4, Blosc and others.
  - hdf5plugin

  # For the tests.
  - catch2>=3
  - fish
  - gmpy2
  - groff
  - h5py
  - libnetcdf
  - make
  - mpmath
  - netcdf4
  - numpy
  - pandas
  - pytest
  - python
  - scipy
  - xarray
  - zarr
  - zsh
