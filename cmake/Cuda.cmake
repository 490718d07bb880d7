# The GPU back end, or what says that it is absent. It also sets `device_code`: the sources that nvcc
# compiles, and that the tests compile for the host.

set(generated ${PROJECT_BINARY_DIR}/device)
set(device_code ${PROJECT_SOURCE_DIR}/src/device/code/launchers.cpp)
foreach(family IN LISTS kernel_families)
  configure_file(src/device/code/family.cpp.in ${generated}/${family}.cpp @ONLY)
  list(APPEND device_code ${generated}/${family}.cpp)
  list(APPEND family_functions add_${family})
endforeach()
list(JOIN family_functions ", " family_functions)
configure_file(src/device/code/device_families.hpp.in ${generated}/device_families.hpp @ONLY)

if(NDFN_CUDA)
  find_package(CUDAToolkit 12 QUIET)
endif()
# The driver is an object apart from the rest of the layer, so that the tests' emulation can take its
# place.
add_library(ndfn_no_driver OBJECT EXCLUDE_FROM_ALL src/device/cuda/absent.cpp)
if(NOT NDFN_CUDA OR NOT CUDAToolkit_FOUND)
  message(STATUS "Building without CUDA")
  set(NDFN_HAS_CUDA OFF)
  target_sources(ndfn PRIVATE $<TARGET_OBJECTS:ndfn_no_driver>)
  return()
endif()
message(STATUS "Building with CUDA ${CUDAToolkit_VERSION}")
set(NDFN_HAS_CUDA ON)
# The driver compiles PTX for any later GPU, on first use.
set(NDFN_CUDA_FLAGS -arch=compute_75 CACHE STRING "A list of nvcc's options, such as -arch=sm_90")

# Sets `object`. nvcc is called directly, since CMake knows its C++20 only from 3.25.2 on.
function(ndfn_compile_for_gpu source)
  cmake_path(GET source STEM name)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/device/${name}.cu.o)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/device)
  add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d
    COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -x cu -std=c++20 -O1 -DNDEBUG ${NDFN_CUDA_FLAGS}
            --fmad=false --expt-relaxed-constexpr -ccbin ${CMAKE_CXX_COMPILER}
            -Xcompiler=-fPIC,-ffp-contract=off $<$<BOOL:${NDFN_WERROR}>:--Werror=all-warnings>
            -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_BINARY_DIR}/device
            -MD -MF ${object}.d -c ${source} -o ${object}
    COMMENT "Building ${name} for the GPU" COMMAND_EXPAND_LISTS VERBATIM)
  set(object ${object} PARENT_SCOPE)
endfunction()

foreach(source IN LISTS device_code)
  ndfn_compile_for_gpu(${source})
  target_sources(ndfn PRIVATE ${object})
endforeach()
add_library(ndfn_driver OBJECT src/device/cuda/runtime.cpp)
target_sources(ndfn PRIVATE $<TARGET_OBJECTS:ndfn_driver>)
target_link_libraries(ndfn_driver PRIVATE fmt::fmt CUDA::cudart_static)
target_link_libraries(ndfn PRIVATE CUDA::cudart_static)
