find_package(Catch2 CONFIG REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*_test.cpp)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE ndfn fmt::fmt Catch2::Catch2WithMain)
target_compile_options(unit_tests PRIVATE -O0)
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_test(NAME unit COMMAND unit_tests)

file(GLOB cli_tests CONFIGURE_DEPENDS cli/*/test_*.py)
foreach(file IN LISTS cli_tests)
  string(REGEX REPLACE ".*/([^/]+)/test_([^/]+)\\.py$" "\\1/\\2" name ${file})
  add_test(NAME ${name} COMMAND Python3::Interpreter -m pytest -q ${file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT NDFN=$<TARGET_FILE:ndfn_cli>)
endforeach()
# Without its folder of samples it has no tests, for which pytest's status is 5.
set_tests_properties(io/read_samples PROPERTIES SKIP_RETURN_CODE 5)
if(NOT TARGET ndfn_mpi)
  set_tests_properties(commands/mpi PROPERTIES DISABLED ON)
endif()

if(CMAKE_BUILD_TYPE STREQUAL Release)
  add_test(NAME lengths COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/scripts/lengths.py)
  foreach(name package deb)
    add_test(NAME ${name}
      COMMAND Python3::Interpreter -m pytest -qrs ${CMAKE_CURRENT_SOURCE_DIR}/package/test_${name}.py)
    set_tests_properties(${name} PROPERTIES
      ENVIRONMENT "NDFN_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}")
  endforeach()
  set_tests_properties(deb PROPERTIES SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in")
  foreach(isa IN LISTS NDFN_LIBRARY_ISAS)
    add_test(NAME symbols_${isa}
      COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=$<TARGET_OBJECTS:ndfn_kernels_${isa}>"
              -DISA=${isa} -P ${CMAKE_CURRENT_SOURCE_DIR}/kernel_symbols.cmake)
  endforeach()
endif()

# Checks that take too long, or depend too much on the machine, to be tests.
file(GLOB tool_sources CONFIGURE_DEPENDS tools/*.cpp)
foreach(file IN LISTS tool_sources)
  get_filename_component(name ${file} NAME_WE)
  add_executable(${name} ${file})
  target_link_libraries(${name} PRIVATE ndfn OpenMP::OpenMP_CXX)
  target_compile_options(${name} PRIVATE -fno-trapping-math) # So that their loops vectorise.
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

# The device's code on an emulated GPU, which takes the driver's place in what links it.
add_library(emulation OBJECT device/emulation.cpp ${device_code})
target_include_directories(emulation PRIVATE ${PROJECT_BINARY_DIR}/device)
target_compile_options(emulation PRIVATE -O0)
set_target_properties(emulation PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
ndfn_add_program(ndfn_emulated ndfn-emulated ndfn_main emulation ndfn)
if(TARGET ndfn_mpi)
  ndfn_add_program(ndfn_emulated_mpi ndfn-emulated-mpi ndfn_mpi_main emulation ndfn)
endif()

add_library(device_cases OBJECT device/device_test.cpp)
target_compile_options(device_cases PRIVATE -O0)
target_link_libraries(device_cases PRIVATE Catch2::Catch2)
add_executable(emulated_device_tests)
target_link_libraries(emulated_device_tests PRIVATE device_cases emulation ndfn Catch2::Catch2WithMain)
add_test(NAME emulated_device COMMAND emulated_device_tests)

if(NDFN_HAS_CUDA)
  add_executable(device_tests)
  target_link_libraries(device_tests PRIVATE device_cases ndfn Catch2::Catch2WithMain)
  add_test(NAME device COMMAND device_tests)
  foreach(name views_test benchmark)
    ndfn_compile_for_gpu(${CMAKE_CURRENT_SOURCE_DIR}/device/${name}.cu)
    add_executable(device_${name} ${object})
    target_link_libraries(device_${name} PRIVATE ndfn)
  endforeach()
  add_test(NAME device_views COMMAND device_views_test)
  set_tests_properties(device device_views PROPERTIES SKIP_RETURN_CODE 77)
endif()

# A test that hangs is stopped. The limit is many times what the slowest takes under the sanitizers.
get_directory_property(all_tests TESTS)
set_tests_properties(${all_tests} PROPERTIES TIMEOUT 1200)
