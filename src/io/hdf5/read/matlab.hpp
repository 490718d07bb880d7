// What MATLAB 7.3 says of a variable in its attributes.
#pragma once

#include "io/array_info.hpp"
#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

// An empty variable stores its lengths as its data. Nothing for any other dataset.
std::optional<ArrayInfo> describe_matlab_empty(hid_t dataset);

// Why a dataset or group is no array of numbers, whatever it stores: it is an object or a sparse
// matrix, or a part of one.
std::optional<std::string> matlab_refusal(hid_t object);

std::optional<std::string> matlab_caveat(hid_t dataset);

}  // namespace ndfn::io::hdf5
