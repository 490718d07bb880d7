// Copies a variable that describes a result into the result's file.
#pragma once

#include "io/hdf5/write/driver.hpp"
#include "io/output.hpp"

namespace ndfn::io::hdf5 {

// With the labels that it is to be stored with: strings or, if `as_characters` or the model has no
// strings, characters along a further dimension.
Variable as_stored_text(Variable variable, Model model, bool as_characters);

// Numbers are streamed, and compressed if the result is. `grows` marks the first of its axes.
void write_variable(const OverlaidFile& file, const std::string& path, const Variable& variable,
                    std::vector<bool> grows, const Result& result);

}  // namespace ndfn::io::hdf5
