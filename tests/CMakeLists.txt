find_package(Catch2 CONFIG REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*_test.cpp)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE ndfn)
target_compile_options(unit_tests PRIVATE -O0)
if(Catch2_VERSION VERSION_LESS 3)
  add_library(catch_main OBJECT unit/catch2_main.cpp)
  target_compile_options(catch_main PRIVATE -O0 -fno-sanitize=all)
  target_link_libraries(catch_main PUBLIC Catch2::Catch2)
  target_link_libraries(unit_tests PRIVATE catch_main)
else()
  target_link_libraries(unit_tests PRIVATE Catch2::Catch2WithMain)
endif()
add_test(NAME unit COMMAND unit_tests)

file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(file IN LISTS cli_tests)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME ${name} COMMAND Python3::Interpreter -m pytest -q ${file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT NDFN=$<TARGET_FILE:ndfn_cli>)
endforeach()
# Without its folder of samples it has no tests, for which pytest's status is 5.
set_tests_properties(test_read_samples PROPERTIES SKIP_RETURN_CODE 5)

if(CMAKE_BUILD_TYPE STREQUAL Release)
  foreach(name package deb)
    add_test(NAME ${name}
      COMMAND Python3::Interpreter -m pytest -qrs ${CMAKE_CURRENT_SOURCE_DIR}/package/test_${name}.py)
    set_tests_properties(${name} PROPERTIES
      ENVIRONMENT "NDFN_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}")
  endforeach()
  set_tests_properties(deb PROPERTIES SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in")
  foreach(target IN LISTS NDFN_KERNEL_TARGETS)
    add_test(NAME symbols_${target}
      COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=$<TARGET_OBJECTS:ndfn_kernels_${target}>"
              -DKERNEL_TARGET=${target} -P ${CMAKE_CURRENT_SOURCE_DIR}/kernel_symbols.cmake)
  endforeach()
endif()

# The math layer alone, which needs no other library.
list(TRANSFORM NDFN_KERNEL_TARGETS PREPEND ndfn_kernels_ OUTPUT_VARIABLE math_libraries)
list(APPEND math_libraries ndfn_math)

# Checks that take too long, or depend too much on the machine, to be tests.
file(GLOB tool_sources CONFIGURE_DEPENDS tools/*.cpp)
foreach(file IN LISTS tool_sources)
  get_filename_component(name ${file} NAME_WE)
  add_executable(${name} ${file})
  target_link_libraries(${name} PRIVATE ${math_libraries} OpenMP::OpenMP_CXX)
endforeach()

# Without libFuzzer they are only compiled, which keeps them current.
option(NDFN_FUZZ "Link the fuzz targets with libFuzzer" OFF)
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*_fuzzer.cpp)
if(NDFN_FUZZ)
  foreach(file IN LISTS fuzz_sources)
    get_filename_component(name ${file} NAME_WE)
    add_executable(${name} ${file})
    target_link_libraries(${name} PRIVATE ndfn -fsanitize=fuzzer)
  endforeach()
else()
  add_library(fuzzers OBJECT ${fuzz_sources})
  target_compile_options(fuzzers PRIVATE -O0)
  set_target_properties(fuzzers PROPERTIES UNITY_BUILD_BATCH_SIZE 1)
endif()

# nvcc is called directly, since CMake knows its C++20 only from 3.25.2 on.
option(NDFN_CUDA_TEST "Build the CUDA test if there is an nvcc" ON)
find_package(CUDAToolkit 12 QUIET)
if(NDFN_CUDA_TEST AND CUDAToolkit_FOUND)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/cuda/lanes_test.cu)
  # PTX for an early architecture runs on any later GPU.
  add_custom_command(OUTPUT lanes_test.o DEPENDS ${source} DEPFILE lanes_test.d
    COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -std=c++20 -O1 -arch=compute_75 --fmad=false
            -ccbin ${CMAKE_CXX_COMPILER} $<$<BOOL:${NDFN_WERROR}>:--Werror=all-warnings>
            -I${PROJECT_SOURCE_DIR}/src -MD -MF lanes_test.d -c ${source} -o lanes_test.o
    COMMAND_EXPAND_LISTS)
  add_executable(cuda_test lanes_test.o)
  target_link_libraries(cuda_test PRIVATE ${math_libraries} CUDA::cudart_static)
  add_test(NAME cuda COMMAND cuda_test)
  set_tests_properties(cuda PROPERTIES SKIP_RETURN_CODE 77)
else()
  message(STATUS "The CUDA test is not built")
endif()
