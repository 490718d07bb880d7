#pragma once

#include "io/array_info.hpp"
#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

std::vector<std::string> attribute_names(hid_t object);

// In memory. Throws unless it holds real numbers.
SourcePtr attribute_source(hid_t object, const std::string& name);

// Those that hold text or real numbers.
std::vector<Attribute> read_attributes(hid_t object);

// The name of each axis's first dimension scale; empty if no axis has one.
std::vector<std::string> read_dimensions(hid_t dataset, std::size_t rank);

// The values are all strings or all int64; none at all count as int64.
void write_attribute(hid_t object, const Attribute& attribute);

}  // namespace ndfn::io::hdf5
