#include "formula/syntax/number.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

#include "ndfn/error.hpp"

namespace ndfn::formula {
namespace {

std::optional<double> nearest_double(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::invalid_argument || end != text.data() + text.size()) return std::nullopt;
  // As in Python, 1e999 is infinity and 1e-999 is zero.
  if (error == std::errc::result_out_of_range)
    return std::strtod(std::string(text).c_str(), nullptr);
  return value;
}

}  // namespace

bool is_number(std::string_view text) {
  return nearest_double(text).has_value();
}

std::optional<double> parse_number(std::string_view text) {
  const std::optional<double> value = nearest_double(text);
  if (!value || std::fabs(*value) < 0x1p53) return value;
  const std::string_view digits = text.substr(text.find_first_not_of("+-0"));
  if (digits.find_first_not_of("0123456789") == std::string_view::npos &&
      fmt::format("{:.0f}", std::fabs(*value)) != digits) {
    throw Error(
        fmt::format("the integer {0} has no exact float64 value; write {0}.0 to round it", text));
  }
  return value;
}

}  // namespace ndfn::formula
