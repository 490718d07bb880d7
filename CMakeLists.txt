cmake_minimum_required(VERSION 3.22)

file(STRINGS include/ndfn/version.hpp version_line REGEX "version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
# C is for FindHDF5, which compiles a probe.
project(ndfn VERSION ${version} LANGUAGES C CXX)

option(NDFN_TESTS "Build the tests" OFF)
option(NDFN_CUDA "Build the GPU back end if there is an nvcc" ON)
option(NDFN_MPI "Build ndfn-mpi if there is an MPI" ON)
option(NDFN_STATIC_HDF5 "Link the program with HDF5's archives, where there are any" ON)
option(NDFN_UNITY "Compile the files of each layer together" ON)
option(NDFN_WERROR "Treat warnings as errors" OFF)
option(NDFN_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# So that the library can be linked into a shared one, such as a Python module.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C HL)
find_package(hwy 1.0.3 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(PkgConfig REQUIRED)
find_package(spdlog CONFIG REQUIRED)
pkg_check_modules(ndfn_codecs REQUIRED IMPORTED_TARGET libdeflate libisal libzip libzstd)
pkg_check_modules(ndfn_mpfr REQUIRED IMPORTED_TARGET mpfr)
pkg_check_modules(ndfn_utf8 REQUIRED IMPORTED_TARGET libutf8proc)

# Results must not depend on which products the compiler chooses to fuse.
set(cxx_options -ffp-contract=off -fno-semantic-interposition -Wall -Wextra -Wpedantic -Wshadow)
if(NDFN_WERROR)
  list(APPEND cxx_options -Werror)
endif()
if(NDFN_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  list(APPEND cxx_options ${sanitizers} -D_GLIBCXX_ASSERTIONS -DNDFN_SANITIZE)
  add_link_options(${sanitizers})
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${cxx_options}>")
add_link_options(LINKER:--as-needed)
include_directories(include src)

add_library(ndfn STATIC)
add_library(ndfn::ndfn ALIAS ndfn)
target_include_directories(ndfn PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(ndfn PUBLIC cxx_std_20)
# Highway's library has the assertion handler of debug builds.
set(library_dependencies fmt::fmt hdf5::hdf5_hl HDF5::HDF5 hwy::hwy OpenMP::OpenMP_CXX
  PkgConfig::ndfn_codecs PkgConfig::ndfn_mpfr PkgConfig::ndfn_utf8)
target_link_libraries(ndfn PRIVATE ${library_dependencies})

file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS src/*.cpp src/*.hpp)
add_custom_command(OUTPUT layers.checked DEPENDS cmake/layers.cmake ${all_sources}
  COMMAND ${CMAKE_COMMAND} -P cmake/layers.cmake
  COMMAND ${CMAKE_COMMAND} -E touch ${PROJECT_BINARY_DIR}/layers.checked
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMENT "Checking what each layer includes")
add_custom_target(layers DEPENDS layers.checked)

function(ndfn_add_objects name sources)
  add_library(ndfn_${name} OBJECT ${sources})
  target_link_libraries(ndfn_${name} PRIVATE fmt::fmt ${ARGN})
  set(layer_objects ${layer_objects} $<TARGET_OBJECTS:ndfn_${name}> PARENT_SCOPE)
endfunction()

# A layer is every source file under its folder of src/, but for those that have targets of their own.
macro(ndfn_add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/src/math/families/.*/(kernels|table)[.]cpp$|/src/device/(code|cuda)/")
  ndfn_add_objects(${name} "${sources}" ${ARGN})
endmacro()

include(cmake/Kernels.cmake)
file(GLOB function_tables CONFIGURE_DEPENDS src/math/families/*/table.cpp)
ndfn_add_objects(tables "${function_tables}")
ndfn_add_layer(base PkgConfig::ndfn_utf8)
ndfn_add_layer(tensor)
ndfn_add_layer(math PkgConfig::ndfn_mpfr)
ndfn_add_layer(formula)
ndfn_add_layer(device OpenMP::OpenMP_CXX)
ndfn_add_layer(engine OpenMP::OpenMP_CXX)
ndfn_add_layer(io HDF5::HDF5 PkgConfig::ndfn_codecs)
ndfn_add_layer(job OpenMP::OpenMP_CXX)
ndfn_add_layer(api)
add_dependencies(ndfn_base layers)
target_sources(ndfn PRIVATE ${layer_objects})
include(cmake/Cuda.cmake)
include(cmake/Programs.cmake)
include(cmake/CompileTime.cmake)
include(cmake/Install.cmake)

if(NDFN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
