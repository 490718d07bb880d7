#include "formula/spelling.hpp"

#include <fmt/core.h>

#include "base/options.hpp"

namespace ndfn::formula {

std::string unknown_function(std::string_view typed, std::vector<std::string_view> others) {
  for (const std::string_view name : math::function_names()) others.push_back(name);
  const std::string hint = spelling_hint(typed, others);
  return fmt::format("unknown function '{}'{}", typed,
                     hint.empty() ? where_offered("; 'ndfn functions' lists them") : hint);
}

std::string wrong_count(const math::Function& function, std::string_view noun, std::size_t given) {
  const std::size_t arity = function.arguments.size();
  return fmt::format("{} takes {} {}{}, not {}", signature_of(function), arity, noun,
                     arity == 1 ? "" : "s", given);
}

std::string real_order_hint(const math::Function& function) {
  if (function.real_order.empty()) return "";
  return fmt::format("; the function of real order is {}", function.real_order);
}

}  // namespace ndfn::formula
