// Attributes that hold text or numbers.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "ndfn/dtype.hpp"

namespace ndfn::io {

using Scalar =
    std::variant<bool, std::int64_t, std::uint64_t, double, std::complex<double>, std::string>;

struct Attribute {
  std::string name;
  std::vector<Scalar> values;  // flattened, and all of one kind
  bool is_scalar = false;
  std::optional<DType> dtype{};  // of numbers, if it is not that of `values`
  bool fixed_length = false;     // of one text: netCDF's char type, which all its tools read
};

// Null if there is none.
const Attribute* find_attribute(std::span<const Attribute> attributes, std::string_view name);

std::optional<std::string> text_attribute(std::span<const Attribute> attributes,
                                          std::string_view name);

// For ASCII letters.
std::string lower_case(std::string text);

// What lies between blanks or commas.
std::vector<std::string> words_of(std::string_view text);

// Its numbers, or those that its text spells. Empty unless all of it is real numbers.
std::vector<long double> numbers_in(const Attribute& attribute);

}  // namespace ndfn::io
