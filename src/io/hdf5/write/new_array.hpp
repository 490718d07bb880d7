// Creates a dataset of numbers, as yet without a name, and the sink for its elements.
#pragma once

#include "io/hdf5/write/driver.hpp"
#include "io/output.hpp"

namespace ndfn::io::hdf5 {

// It can grow along the axes that are marked, for which it needs chunks.
Handle growing_space(const Dims& shape, const std::vector<bool>& grows);

// With the result's attributes. If it must grow, the result is given chunks.
Handle create_array(const OverlaidFile& file, Result& result, const std::vector<bool>& grows);

std::unique_ptr<Sink> array_sink(const OverlaidFile& file, hid_t dataset, const Result& result);

// Leaves out those that the model cannot hold.
void write_attributes_in(Model model, hid_t object, std::span<const Attribute> attributes);

}  // namespace ndfn::io::hdf5
