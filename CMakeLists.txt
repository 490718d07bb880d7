cmake_minimum_required(VERSION 3.22)

file(STRINGS include/ndfn/version.hpp version_line REGEX "version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
# C is for FindHDF5, which compiles a probe.
project(ndfn VERSION ${version} LANGUAGES C CXX)

option(NDFN_TESTS "Build the tests" OFF)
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

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(HDF5 1.10.3 REQUIRED COMPONENTS C)
find_package(hwy 1.0.3 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(PkgConfig REQUIRED)
find_package(spdlog CONFIG REQUIRED)
pkg_check_modules(ndfn_codecs REQUIRED IMPORTED_TARGET libdeflate libisal libzip libzstd)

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
target_link_libraries(ndfn PRIVATE fmt::fmt HDF5::HDF5 OpenMP::OpenMP_CXX PkgConfig::ndfn_codecs)

# A layer is every source file under its folder of src/, but for the kernels.
function(ndfn_add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/kernels\\.cpp$")
  add_library(ndfn_${name} OBJECT ${sources})
  target_link_libraries(ndfn_${name} PRIVATE fmt::fmt ${ARGN})
  target_sources(ndfn PRIVATE $<TARGET_OBJECTS:ndfn_${name}>)
endfunction()

include(cmake/Kernels.cmake)
ndfn_add_layer(tensor)
ndfn_add_layer(math Boost::headers)
ndfn_add_layer(formula)
ndfn_add_layer(engine OpenMP::OpenMP_CXX)
ndfn_add_layer(io HDF5::HDF5 PkgConfig::ndfn_codecs)
ndfn_add_layer(job)
ndfn_add_layer(api)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(ndfn_cli ${cli_sources})
set_target_properties(ndfn_cli PROPERTIES OUTPUT_NAME ndfn)
target_link_libraries(ndfn_cli PRIVATE ndfn CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog)
# Nothing here is hot, and its libraries are slow to optimise.
target_compile_options(ndfn_cli PRIVATE $<$<CONFIG:Release>:-O1>)

include(cmake/Install.cmake)

if(NDFN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
