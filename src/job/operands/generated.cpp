#include "job/operands/generated.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "job/operands/numbers.hpp"
#include "job/operands/progressions.hpp"
#include "math/nodes.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

// Each takes about a second at its limit.
constexpr std::int64_t most_zeros = 100'000;
constexpr double highest_order = 10'000;
constexpr std::int64_t most_nodes = 20'000;

template <Element T>
SourcePtr source_of(std::vector<T> values, const Dims& shape) {
  const auto owner = std::make_shared<std::vector<T>>(std::move(values));
  return memory_source(dtype_of<T>, reinterpret_cast<const std::byte*>(owner->data()),
                       Layout::contiguous(shape), owner);
}

// Appends the values, and returns their shape with the last axis first.
Dims append_list(std::string_view& text, std::size_t depth, std::vector<Number>& values) {
  if (depth == max_rank) throw Error(fmt::format("a list can be nested only {} deep", max_rank));
  const std::vector<std::string_view> items = take_items(text);
  std::optional<Dims> of_items;
  for (std::string_view item : items) {
    Dims own;
    if (item.starts_with('[')) {
      own = append_list(item, depth + 1, values);
      if (!item.empty()) throw Error(fmt::format("a comma is missing before '{}'", item));
    } else {
      if (item.empty()) throw Error("the list has an empty item");
      values.push_back(constant_of(item));
    }
    if (own != of_items.value_or(own)) throw Error("the list's rows differ in length or depth");
    of_items = own;
  }
  Dims shape = of_items.value_or(Dims{});
  shape.push_back(std::ssize(items));
  return shape;
}

SourcePtr take_list(std::string_view& text) {
  std::vector<Number> items;
  const Dims shape = append_list(text, 0, items).reversed();
  std::vector<double> reals;
  std::vector<std::complex<double>> all;
  for (const Number& item : items) {
    if (const double* real = std::get_if<double>(&item)) reals.push_back(*real);
    all.push_back(std::visit([](auto value) { return std::complex<double>(value); }, item));
  }
  return reals.size() == all.size() ? source_of(std::move(reals), shape)
                                    : source_of(std::move(all), shape);
}

SourcePtr take_jn_zeros(std::string_view& text) {
  const auto arguments = take_values(text, {"n", "count"}, 2, "write jn_zeros(n, count)");
  const double order = arguments[0].value();
  if (order < 0 || order > highest_order)
    throw Error(fmt::format("the order must be from 0 to {}", highest_order));
  const std::int64_t count = value_count(arguments[1].value(), most_zeros);
  return source_of(math::bessel_zeros(order, static_cast<std::size_t>(count)), {count});
}

SourcePtr take_roots_legendre(std::string_view& text) {
  const auto arguments = take_values(text, {"count"}, 1, "write roots_legendre(count)");
  const std::int64_t count = value_count(arguments[0].value(), most_nodes);
  return source_of(math::legendre_rule(static_cast<std::size_t>(count)), {2, count});
}

struct Generator {
  std::string_view start;  // up to its opening bracket
  SourcePtr (*take)(std::string_view& text);
};

const Generator* generator_of(std::string_view text) {
  static constexpr std::array<Generator, 7> generators{{{"[", take_list},
                                                        {"arange(", take_arange},
                                                        {"linspace(", take_linspace},
                                                        {"logspace(", take_logspace},
                                                        {"geomspace(", take_geomspace},
                                                        {"jn_zeros(", take_jn_zeros},
                                                        {"roots_legendre(", take_roots_legendre}}};
  const auto* found = std::ranges::find_if(
      generators, [&](const Generator& generator) { return text.starts_with(generator.start); });
  return found != generators.end() ? found : nullptr;
}

}  // namespace

bool is_generated(std::string_view text) {
  return generator_of(text) != nullptr;
}

SourcePtr take_generated(std::string_view& text) {
  const Generator& generator = *generator_of(text);
  text.remove_prefix(generator.start.size() - 1);
  SourcePtr source = generator.take(text);
  if (!text.empty() && !text.starts_with('[')) {
    throw Error(fmt::format(
        "only an index can follow it, and not '{}'; do arithmetic in the formula", text));
  }
  return source;
}

}  // namespace ndfn::job
