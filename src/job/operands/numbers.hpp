// Formulas of numbers in operands, alone or as the arguments and items of generated ones.
#pragma once

#include <complex>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace ndfn::job {

using Number = std::variant<double, std::complex<double>>;

// For an operand that is no file. Empty if it is more likely a mistyped file's name, and throws if
// it is more likely a mistyped formula.
std::optional<Number> number_written(std::string_view text);

// Such as 2*pi, 1.5+0.01j or True.
Number constant_of(std::string_view text);

// Takes a list in round or square brackets from the front of `text`.
std::vector<std::string_view> take_items(std::string_view& text);

// Takes finite real arguments that are given by position, or as NAME=VALUE. Throws `usage` for
// another name, or if one of the first `required` is not there.
std::vector<std::optional<double>> take_values(std::string_view& text,
                                               std::initializer_list<std::string_view> names,
                                               std::size_t required, const std::string& usage);

// Throws unless it is whole, and from 0 to `most`.
std::int64_t value_count(double number, std::int64_t most);

}  // namespace ndfn::job
