cmake_minimum_required(VERSION 3.22)

file(STRINGS include/ndfn/version.hpp version_line REGEX "version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
# C is for FindHDF5, which compiles a probe.
project(ndfn VERSION ${version} LANGUAGES C CXX)

option(NDFN_TESTS "Build the tests" OFF)
option(NDFN_STATIC_HDF5 "Link the program with HDF5's archives, where there are any" ON)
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
find_package(Iconv REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(PkgConfig REQUIRED)
find_package(PNG 1.6.29 REQUIRED)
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
target_link_libraries(ndfn PRIVATE fmt::fmt hdf5::hdf5_hl HDF5::HDF5 Iconv::Iconv OpenMP::OpenMP_CXX
  PkgConfig::ndfn_codecs)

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
ndfn_add_layer(math)
ndfn_add_layer(formula)
ndfn_add_layer(engine OpenMP::OpenMP_CXX)
ndfn_add_layer(io HDF5::HDF5 PkgConfig::ndfn_codecs)
ndfn_add_layer(job OpenMP::OpenMP_CXX)
ndfn_add_layer(api)
# These have many small files, whose headers take longer to compile than they do.
if(NOT CMAKE_UNITY_BUILD)
  set_target_properties(ndfn_formula ndfn_io ndfn_job ndfn_api PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 13)
endif()

# Only the program draws, so the library needs no libpng.
file(GLOB plot_sources CONFIGURE_DEPENDS src/plot/*.cpp)
add_library(ndfn_plot OBJECT ${plot_sources})
target_link_libraries(ndfn_plot PRIVATE fmt::fmt PNG::PNG)
target_compile_options(ndfn_plot PRIVATE $<$<CONFIG:Release>:-O2>)
set_target_properties(ndfn_plot PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(ndfn_cli ${cli_sources})
set_target_properties(ndfn_cli PROPERTIES OUTPUT_NAME ndfn)
target_link_libraries(ndfn_cli PRIVATE ndfn_plot ndfn CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog)
# Debian's shared HDF5 loads thirty libraries for its S3 driver, which would take over half of a
# short run. Ahead of it, the archives leave it unused.
set(hdf5_archives ${HDF5_C_HL_LIBRARIES} ${HDF5_C_LIBRARIES})
list(TRANSFORM hdf5_archives REPLACE "\\.so$" ".a")
list(FILTER hdf5_archives INCLUDE REGEX "/libhdf5[^/]*\\.a$")
foreach(archive IN LISTS hdf5_archives)
  if(NDFN_STATIC_HDF5 AND EXISTS ${archive})
    target_link_libraries(ndfn_cli PRIVATE ${archive})
  endif()
endforeach()
# Nothing in these is hot, and their libraries are slow to optimise.
foreach(target ndfn_cli ndfn_formula ndfn_api)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
# Nothing reads the floating-point flags, and heeding them keeps loops with selects scalar.
target_compile_options(ndfn_engine PRIVATE -fno-trapping-math)
target_compile_options(ndfn_job PRIVATE $<$<CONFIG:Release>:-O2>)
if(NOT CMAKE_UNITY_BUILD)
  file(GLOB function_tables src/math/*/table.cpp)
  set_source_files_properties(${function_tables} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)
endif()

include(cmake/Install.cmake)

if(NDFN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
