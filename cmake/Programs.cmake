# The programs: ndfn and ndfn-mpi with everything, and quickly built ones for a single kind of CPU.

# Only the program draws, so the library needs no libpng, FreeType or font.
find_package(Freetype REQUIRED)
find_package(PNG 1.6.29 REQUIRED)
find_file(NDFN_FONT DejaVuSans.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
  HINTS $ENV{CONDA_PREFIX} PATHS ${CMAKE_PREFIX_PATH} /usr/local /usr
  PATH_SUFFIXES fonts share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/dejavu
                share/fonts/TTF share/fonts/truetype
  DOC "The TrueType font that is built in for pictures")
file(GLOB_RECURSE plot_sources CONFIGURE_DEPENDS src/plot/*.cpp)
add_library(ndfn_plot OBJECT ${plot_sources})
target_link_libraries(ndfn_plot PRIVATE fmt::fmt PNG::PNG)
target_include_directories(ndfn_plot SYSTEM PRIVATE ${FREETYPE_INCLUDE_DIRS})
target_compile_definitions(ndfn_plot PRIVATE NDFN_FONT="${NDFN_FONT}")

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(ndfn_commands OBJECT ${cli_sources})
target_link_libraries(ndfn_commands PRIVATE
  CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog)

add_library(ndfn_main OBJECT src/cli/main.cpp)
if(NDFN_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
if(NDFN_MPI AND MPI_FOUND)
  add_library(ndfn_mpi_main OBJECT src/mpi/main.cpp)
  target_link_libraries(ndfn_mpi_main PRIVATE MPI::MPI_CXX)
endif()

# Debian's shared HDF5 loads thirty libraries for its S3 driver, which would take over half of a
# short run. Ahead of the shared libraries, the archives leave them unused.
set(archives ${ndfn_utf8_LINK_LIBRARIES})
if(NDFN_STATIC_HDF5)
  list(APPEND archives ${HDF5_C_HL_LIBRARIES} ${HDF5_C_LIBRARIES})
endif()
list(TRANSFORM archives REPLACE "\\.so$" ".a")
list(FILTER archives INCLUDE REGEX "/lib(hdf5|utf8proc)[^/]*\\.a$")

# The remaining arguments are what the program links: its main function and the library.
function(ndfn_add_program target name)
  add_executable(${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(${target} PRIVATE ndfn_commands ndfn_plot ${ARGN})
  foreach(archive IN LISTS archives)
    if(EXISTS ${archive})
      target_link_libraries(${target} PRIVATE ${archive})
    endif()
  endforeach()
endfunction()

# Adds the targets `cli` and `mpi` with this prefix, and `programs` for both.
function(ndfn_add_programs prefix programs library)
  ndfn_add_program(${prefix}_cli ndfn ndfn_main ${library})
  add_custom_target(${programs} DEPENDS ${prefix}_cli)
  if(TARGET ndfn_mpi_main)
    ndfn_add_program(${prefix}_mpi ndfn-mpi ndfn_mpi_main ${library})
    add_dependencies(${programs} ${prefix}_mpi)
  endif()
endfunction()

ndfn_add_programs(ndfn programs ndfn)

# The target programs_avx2 builds avx2/ndfn, which has no other kernels and no CUDA. It is never
# installed, and the full programs reuse its objects.
foreach(isa IN LISTS NDFN_ISAS)
  ndfn_kernel_objects(only_${isa} ${isa})
  add_library(ndfn_${isa} STATIC EXCLUDE_FROM_ALL
    ${layer_objects} ${only_${isa}} $<TARGET_OBJECTS:ndfn_no_driver>)
  target_link_libraries(ndfn_${isa} PRIVATE ${library_dependencies})
  ndfn_add_programs(ndfn_${isa} programs_${isa} ndfn_${isa})
  foreach(target ndfn_${isa}_cli ndfn_${isa}_mpi)
    if(TARGET ${target})
      set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON RUNTIME_OUTPUT_DIRECTORY ${isa})
    endif()
  endforeach()
endforeach()

# The benchmark loads this to time the library within its own process.
add_library(probe MODULE EXCLUDE_FROM_ALL scripts/probe.cpp)
set_target_properties(probe PROPERTIES PREFIX "")
target_link_libraries(probe PRIVATE ndfn)
