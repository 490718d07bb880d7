// What users are told about a function, from its entry in the table.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formula/reducers.hpp"
#include "math/function.hpp"

namespace ndfn::cli {

struct Fact {
  std::string_view topic;
  std::string text;
};

// All but its signature and definition. A topic with nothing to say is left out.
std::vector<Fact> facts_of(const math::Function& function);

// Those and the facts, in lines that fit a terminal.
bool takes_complex(const math::Function& function);

std::string description_of(const math::Function& function);
std::string description_of(const formula::ReducerEntry& reducer);

}  // namespace ndfn::cli
