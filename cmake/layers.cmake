# Which folder of src/ may include which, and which may name flags. The build runs this as a
# script, from the project's root.

cmake_minimum_required(VERSION 3.22)

# The rule for a folder also holds for its subfolders and files, unless they have their own. A file may
# include from its rule's folder, and the folders and headers listed. `name/*` stands for a folder with
# its subfolders.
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

# The folders of io that serve every format. They use only those above them, and the plain
# descriptions of arrays at its top.
set(descriptions io/attribute.hpp io/array_info.hpp)
layer(io/os)
layer(io/publish io/os)
layer(io/print tensor io/os)
layer(io/records base tensor io/os ${descriptions} io/listing.hpp)
layer(io/chunks base tensor io/os io/records ${descriptions})
layer(io/cf base tensor io/print io/records io/chunks ${descriptions} io/open_array.hpp)
set(files io io/os io/publish io/print io/records io/chunks io/cf)
layer(io base tensor ${files})

# Any other folder of io is a format's, and only the table includes from it. NPZ holds NPY files.
file(GLOB entries RELATIVE ${CMAKE_SOURCE_DIR}/src src/io/*)
foreach(entry IN LISTS entries)
  if(IS_DIRECTORY ${CMAKE_SOURCE_DIR}/src/${entry} AND NOT entry IN_LIST files)
    layer(${entry} base tensor ${files} ${entry}/*)
  endif()
endforeach()
layer(io/npz base tensor ${files} io/npy)
layer(io/table.cpp io/*)

layer(job base tensor ${running_kernels} formula/* engine/* ${files} job/*)
layer(api base tensor ${running_kernels} formula/* device engine/* ${files} job/*)
layer(plot base tensor engine/* ${files} job/* plot/*)
layer(cli base tensor ${running_kernels} formula/* engine/* ${files} job/* plot/* cli/*)
layer(mpi base engine/ranks cli)

file(GLOB_RECURSE sources RELATIVE ${CMAKE_SOURCE_DIR}/src src/*.cpp src/*.hpp)
foreach(source IN LISTS sources)
  set(layer ${source})
  while(NOT DEFINED may_include_${layer})
    if(layer STREQUAL "")
      message(FATAL_ERROR "src/${source} is in no layer of cmake/layers.cmake")
    endif()
    cmake_path(GET layer PARENT_PATH layer)
  endwhile()

  # The library's messages name an option through base/options.hpp.
  file(STRINGS src/${source} flags REGEX "\"([^\"]*[ ('`])?(--[a-z]|-o )")
  list(FILTER flags EXCLUDE REGEX "^ *//|cmake --build")
  if(flags AND NOT source MATCHES "^cli/")
    message(SEND_ERROR "src/${source} names a flag of the command line: ${flags}")
  endif()

  file(STRINGS src/${source} headers REGEX "^#include \".*/")
  list(TRANSFORM headers REPLACE "^#include \"(.*)\".*" "\\1")
  foreach(header IN LISTS headers)
    cmake_path(GET header PARENT_PATH folder)
    set(allowed "${may_include_${layer}}")
    if(NOT folder MATCHES "${allowed}" AND NOT header MATCHES "${allowed}")
      message(SEND_ERROR "src/${source} includes ${header}, but ${layer} may not use ${folder}")
    endif()
  endforeach()
endforeach()
