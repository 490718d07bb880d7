# CPack's Debian packages. The library and ndfn-mpi have their own, so that the program pulls in no
# -dev package and no MPI.

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/deb)
set(CPACK_PACKAGE_CONTACT ${PROJECT_NAME})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "special functions on arrays in NPY, HDF5, netCDF and Zarr files")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME ndfn)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(loaded_on_demand "libblosc1, libfreetype6, liblz4-1")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS ${loaded_on_demand})
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS
  "bitshuffle, hdf5-filter-plugin, hdf5-filter-plugin-blosc-serial, hdf5-plugin-lzf")
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
  "ndfn applies Bessel, gamma, error and other functions, formulas of them and
their derivatives to arrays in files, streaming them through all cores.")

set(CPACK_DEBIAN_MPI_PACKAGE_NAME ndfn-mpi)
set(CPACK_DEBIAN_MPI_PACKAGE_SECTION science)
set(CPACK_DEBIAN_MPI_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS ${loaded_on_demand})
set(CPACK_DEBIAN_MPI_PACKAGE_RECOMMENDS "ndfn, mpi-default-bin")
set(CPACK_DEBIAN_MPI_DESCRIPTION
  "This package holds ndfn-mpi, which shares one job among the ranks of an MPI run.
Its manual is in the package ndfn.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libndfn-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
# What ndfn-config.cmake looks for.
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
  "libblosc-dev, libdeflate-dev, libfmt-dev, libhdf5-dev, libhwy-dev, libisal-dev, liblz4-dev, libmpfr-dev, libutf8proc-dev, libzip-dev, libzstd-dev, pkgconf")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_RECOMMENDS "cmake, g++")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SUGGESTS ndfn)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION
  "This package holds the static C++ library, its headers and the CMake package
that gives the target ndfn::ndfn. Its manual is in the package ndfn.")
if(NDFN_HAS_CUDA)
  string(APPEND CPACK_DEBIAN_LIBRARY_DESCRIPTION
    "\nLinking it also needs CUDA ${CUDAToolkit_VERSION_MAJOR}'s toolkit, from Debian or from NVIDIA.")
endif()

# What each package holds of others' work, as archives, headers or data, by its Debian package.
# debian_layout.cmake copies their notices.
set(CPACK_NDFN_EMBEDDED_library libfmt-dev libhwy-dev)
set(CPACK_NDFN_EMBEDDED_program ${CPACK_NDFN_EMBEDDED_library}
  fonts-dejavu-core libcli11-dev libhdf5-dev libspdlog-dev libutf8proc-dev nlohmann-json3-dev)
set(CPACK_NDFN_EMBEDDED_mpi ${CPACK_NDFN_EMBEDDED_program})
if(NDFN_HAS_CUDA)
  # Where NVIDIA's installer, NVIDIA's wheels and Debian keep the licence of CUDA's runtime.
  cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH toolkit)
  file(GLOB cuda_notices ${toolkit}/EULA.txt ${toolkit}/*/nvidia_cuda_runtime*/licenses/License.txt
    /usr/share/doc/cuda-cudart-*/copyright /usr/share/doc/nvidia-cuda-dev/copyright)
  list(POP_FRONT cuda_notices cuda_notice)
  set(NDFN_CUDA_NOTICE "${cuda_notice}" CACHE FILEPATH "The licence of CUDA's runtime, for the .deb")
  set(CPACK_NDFN_HAS_CUDA ON)
  set(CPACK_NDFN_CUDA_NOTICE ${NDFN_CUDA_NOTICE})
endif()

include(CPack)
