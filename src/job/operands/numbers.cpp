#include "job/operands/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formula/passes/parts.hpp"
#include "formula/passes/types.hpp"
#include "formula/syntax/lexer.hpp"
#include "formula/syntax/number.hpp"
#include "formula/syntax/parse.hpp"
#include "job/syntax/names.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

// As in 2020-01-05 or 2020/01, which Python would not take for arithmetic either.
bool has_leading_zero(std::string_view text) {
  const auto content = std::make_shared<const formula::Text>(formula::Text{std::string(text)});
  return std::ranges::any_of(formula::tokens_of(content), [](const formula::Token& token) {
    return token.word.size() > 1 && token.word[0] == '0' &&
           token.word.find_first_not_of("0123456789") == std::string_view::npos;
  });
}

// A dot before a letter is an extension's, unless it is within a number such as 1.e3.
bool looks_like_a_formula(std::string_view text) {
  const auto is_extension = [](char dot, char next) {
    return dot == '.' && std::isalpha(static_cast<unsigned char>(next)) != 0;
  };
  const bool has_extension = std::ranges::adjacent_find(text, is_extension) != text.end();
  const bool ends_in_i = text.ends_with('i') &&
                         text.find_first_not_of("0123456789+-.ei") == std::string_view::npos &&
                         text.find_first_of("0123456789") == text.find_first_not_of("+-.");
  return text.starts_with("np.") || ends_in_i ||
         (text.find_first_of("(*") != std::string_view::npos && !has_extension);
}

}  // namespace

std::optional<Number> number_written(std::string_view text) {
  try {
    if (has_leading_zero(text)) return std::nullopt;
    return constant_of(text);
  } catch (const Error&) {
    if (looks_like_a_formula(text)) throw;
    return std::nullopt;
  }
}

Number constant_of(std::string_view text) {
  if (const std::optional<double> plain = formula::parse_number(text)) return *plain;
  if (text == "True" || text == "False") return text == "True" ? 1.0 : 0.0;
  formula::Graph graph;
  formula::Scope no_names;
  no_names.set_supplier([](std::string_view name) -> formula::NodeId {
    throw Error(fmt::format(
        "an operand can be a formula of numbers, but cannot use the name '{}'; make it a step of "
        "the formula",
        name));
  });
  graph.roots.values = {formula::parse({std::string(text)}, graph, no_names).value()};
  graph = formula::with_types(graph, {}, math::chosen_isa());
  const formula::NodeId root = graph.roots.values[0];
  const std::optional<std::complex<double>> value = formula::value_at(graph, root);
  if (!value) throw Error("a reduction belongs in the formula, and not in an operand");
  return graph[root].type.is_complex() ? Number(*value) : value->real();
}

std::vector<std::string_view> take_items(std::string_view& text) {
  std::vector<std::string_view> items;
  const char closing = text.starts_with('[') ? ']' : ')';
  int depth = 0;
  for (std::size_t i = 0, start = 1; i < text.size(); ++i) {
    depth += text[i] == '(' || text[i] == '[' ? 1 : text[i] == ')' || text[i] == ']' ? -1 : 0;
    if (depth > 1 || (depth == 1 && text[i] != ',')) continue;
    items.push_back(trimmed(text.substr(start, i - start)));
    start = i + 1;
    if (depth > 0) continue;
    if (text[i] != closing) break;
    text.remove_prefix(start);
    if (items.back().empty()) items.pop_back();
    return items;
  }
  throw Error("its bracket is not closed");
}

std::vector<std::optional<double>> take_values(std::string_view& text,
                                               std::initializer_list<std::string_view> names,
                                               std::size_t required, const std::string& usage) {
  std::vector<std::optional<double>> values(names.size());
  std::size_t position = 0;
  for (std::string_view argument : take_items(text)) {
    std::size_t slot = position++;
    if (const std::size_t sign = argument.find('='); sign != std::string_view::npos) {
      slot = std::ranges::find(names, trimmed(argument.substr(0, sign))) - names.begin();
      argument = trimmed(argument.substr(sign + 1));
    }
    if (slot >= names.size() || values[slot]) throw Error(usage);
    const Number number = constant_of(argument);
    const double* value = std::get_if<double>(&number);
    if (value == nullptr) {
      throw Error(fmt::format(
          "'{}' is complex; generate real values, and make them complex in the formula", argument));
    }
    if (!std::isfinite(*value)) throw Error(fmt::format("'{}' is not a finite number", argument));
    values[slot] = *value;
  }
  if (std::count(values.begin(), values.begin() + required, std::nullopt) > 0) throw Error(usage);
  return values;
}

std::int64_t value_count(double number, std::int64_t most) {
  if (number < 0 || number != std::floor(number)) {
    throw Error(fmt::format("the number of values must be whole and not negative, not {}", number));
  }
  if (number > static_cast<double>(most)) {
    throw Error(fmt::format("that is more than {} values",
                            most == std::int64_t{1} << 53 ? "2^53" : std::to_string(most)));
  }
  return static_cast<std::int64_t>(number);
}

}  // namespace ndfn::job
