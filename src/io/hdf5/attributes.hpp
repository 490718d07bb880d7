#pragma once

#include "io/array_info.hpp"
#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

std::vector<std::string> attribute_names(hid_t object);

// Throws if it is damaged.
Handle open_sound_attribute(hid_t object, const char* name);

// In memory. Throws unless it holds numbers.
SourcePtr attribute_source(hid_t object, const std::string& name);

// Those that hold text or numbers.
std::vector<Attribute> read_attributes(hid_t object);

// The strings of a dataset.
std::vector<std::string> read_texts(hid_t dataset);

Handle variable_string_type(H5T_cset_t characters);

// Each axis's first dimension scale, or an invalid handle; empty if no axis has one.
std::vector<Handle> first_scales(hid_t dataset, std::size_t rank);

struct InMemory {
  Handle type;
  std::string bytes;
};

// As HDF5 takes its values. It may point into the attribute. No values at all count as int64.
InMemory in_memory(const Attribute& attribute);

void write_attribute(hid_t object, const Attribute& attribute);

}  // namespace ndfn::io::hdf5
