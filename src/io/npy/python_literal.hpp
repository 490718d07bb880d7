// The Python literals that an NPY header is written in.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ndfn::io::npy {

struct Literal {
  enum class Kind { string, integer, boolean, none, tuple, list, dict };

  Kind kind = Kind::none;
  std::string text{};
  std::int64_t number = 0;       // also a boolean's value
  std::vector<Literal> items{};  // a dict's keys and values alternate
};

Literal parse_literal(std::string_view text);

}  // namespace ndfn::io::npy
