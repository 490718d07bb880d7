# Which folder of src/ may include which. The build runs this as a script, from the project's root.

cmake_minimum_required(VERSION 3.22)

# The rule for a folder also holds for its subfolders, unless they have their own. A file may include
# from its rule's folder and from those listed, where `name/*` stands for a folder with its subfolders.
function(layer folder)
  list(TRANSFORM ARGN REPLACE "/\\*$" "(/.*)?")
  list(JOIN ARGN "|" others)
  set(may_include_${folder} "^(ndfn|${folder}|${others})$" PARENT_SCOPE)
endfunction()

layer(base)
layer(tensor base)

layer(math/lanes)
layer(math/precise math/lanes)
layer(math/kernel math/lanes)
layer(math/core math/lanes math/precise math/kernel math/core/*)
layer(math math/kernel)
layer(math/runtime base math math/lanes math/kernel)
layer(math/families math math/lanes math/precise math/kernel math/core/* math/families/*)

set(running_kernels math math/lanes math/kernel math/runtime)
layer(formula base tensor ${running_kernels} formula/*)
layer(device base tensor math/* formula device/*)
layer(engine base tensor ${running_kernels} math/precise math/families/basic formula device engine/*)

layer(io base tensor io/*)

set(files io io/os io/publish io/records io/chunks io/cf)
layer(job base tensor ${running_kernels} formula/* engine/* ${files} job/*)
layer(api base tensor ${running_kernels} formula/* device engine/* ${files} job/*)
layer(plot base tensor engine/* ${files} job/* plot/*)
layer(cli base tensor ${running_kernels} formula/* engine/* io/* job/* plot/* cli/*)
layer(mpi base engine/ranks cli)

file(GLOB_RECURSE sources RELATIVE ${CMAKE_SOURCE_DIR}/src src/*.cpp src/*.hpp)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH layer)
  while(NOT DEFINED may_include_${layer})
    if(layer STREQUAL "")
      message(FATAL_ERROR "src/${source} is in no layer of cmake/layers.cmake")
    endif()
    cmake_path(GET layer PARENT_PATH layer)
  endwhile()

  file(STRINGS src/${source} headers REGEX "^#include \".*/")
  list(TRANSFORM headers REPLACE "^#include \"(.*)\".*" "\\1")
  foreach(header IN LISTS headers)
    cmake_path(GET header PARENT_PATH folder)
    if(NOT folder MATCHES "${may_include_${layer}}")
      message(SEND_ERROR "src/${source} includes ${header}, but ${layer} may not use ${folder}")
    endif()
  endforeach()
endforeach()
