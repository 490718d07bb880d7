// What every format needs to store a result's grid, beside variables that may be there already.
#pragma once

#include <map>

#include "io/cf/grid.hpp"
#include "io/cf/model.hpp"

namespace ndfn::io {

// Whether a stored variable can stand for one that is wanted. The second is for grid mappings.
bool holds_the_same(const Variable& stored, const Variable& wanted);
bool has_the_same_attributes(const Variable& stored, const Variable& wanted, Model model);

// The attributes that name these variables, which are stored under `names`. `renamed` gives the
// stored name of any variable or dimension, by the name that it had.
std::vector<Attribute> link_attributes(std::span<const Variable> variables,
                                       std::span<const std::string> names,
                                       const std::map<std::string, std::string>& renamed);

// On this thread, and converted to the sink's type.
void copy_numbers(const Source& from, Sink& to);

}  // namespace ndfn::io
