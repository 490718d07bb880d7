#include "job/operands/generated.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formula/passes/types.hpp"
#include "formula/syntax/parse.hpp"
#include "job/syntax/spec.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

// Element i is i / divisor * step + first, in NumPy's order of operations so as to give its bits.
struct Progression {
  double count;
  double first;
  double step;
  double divisor = 1;
  std::optional<double> last{};
};

class ProgressionSource final : public Source {
 public:
  explicit ProgressionSource(const Progression& values)
      : Source({DType::float64,
                Layout::contiguous({static_cast<std::int64_t>(values.count)}),
                {},
                false,
                true}),
        values_(values) {}

  TileView read(const Box& box, Buffer& buffer) const override {
    const std::int64_t count = box.count[0];
    std::byte* bytes = buffer.reserve(static_cast<std::size_t>(count) * sizeof(double));
    auto* to = reinterpret_cast<double*>(bytes);
    const auto [total, first, step, divisor, last] = values_;
    for (std::int64_t k = 0; k < count; ++k) {
      const auto i = static_cast<double>(box.start[0] + k * box.step[0]);
      to[k] = (divisor == 1 ? i : i / divisor) * step + first;
    }
    if (last && box.start[0] + (count - 1) * box.step[0] == shape()[0] - 1) to[count - 1] = *last;
    return {bytes, {1}};
  }

 private:
  Progression values_;
};

double constant_of(std::string_view text) {
  if (text == "True" || text == "False") return text == "True" ? 1 : 0;
  formula::Graph graph;
  formula::Scope no_names;
  graph.roots.values = {formula::parse({std::string(text)}, graph, no_names).value};
  graph = formula::with_types(graph, {}, math::chosen_isa());
  const double value = graph[graph.roots.values[0]].type.number.value();
  if (!std::isfinite(value)) throw Error(fmt::format("'{}' is not a finite number", text));
  return value;
}

// Takes a bracketed list from the front of `text`.
std::vector<std::string_view> take_arguments(std::string_view& text) {
  std::vector<std::string_view> arguments;
  int depth = 0;
  for (std::size_t i = 0, start = 1; i < text.size(); ++i) {
    depth += text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
    if (depth > 1 || (depth == 1 && text[i] != ',')) continue;
    arguments.push_back(trimmed(text.substr(start, i - start)));
    start = i + 1;
    if (depth > 0) continue;
    text.remove_prefix(start);
    if (arguments.back().empty()) arguments.pop_back();
    return arguments;
  }
  throw Error("its bracket is not closed");
}

// By position, or as NAME=VALUE.
template <std::size_t N>
std::array<std::optional<double>, N> take_values(std::string_view& text,
                                                 const std::array<std::string_view, N>& names,
                                                 const std::string& usage) {
  std::array<std::optional<double>, N> values;
  std::size_t position = 0;
  for (std::string_view argument : take_arguments(text)) {
    std::size_t slot = position++;
    if (const std::size_t sign = argument.find('='); sign != std::string_view::npos) {
      slot =
          std::find(names.begin(), names.end(), trimmed(argument.substr(0, sign))) - names.begin();
      argument = trimmed(argument.substr(sign + 1));
    }
    if (slot >= N || values[slot]) throw Error(usage);
    values[slot] = constant_of(argument);
  }
  return values;
}

Progression linspace(std::string_view& text) {
  const std::string usage = "write linspace(start, stop, num=50, endpoint=True)";
  const auto [start, stop, num, endpoint] =
      take_values<4>(text, {"start", "stop", "num", "endpoint"}, usage);
  if (!start || !stop) throw Error(usage);
  const double count = num.value_or(50);
  if (count < 0 || count != std::floor(count)) {
    throw Error(fmt::format("the number of values must be whole and not negative, not {}", count));
  }
  const bool closed = endpoint != 0 && count > 1;
  const double intervals = std::max(closed ? count - 1 : count, 1.0);
  const double span = *stop - *start;
  const std::optional<double> last = closed ? stop : std::nullopt;
  // A step that underflows is not formed.
  if (span / intervals == 0) return {count, *start, span, intervals, last};
  return {count, *start, span / intervals, 1, last};
}

Progression arange(std::string_view& text) {
  const std::string usage = "write arange(stop) or arange(start, stop, step=1)";
  const auto [given, stop, stride] = take_values<3>(text, {"start", "stop", "step"}, usage);
  if (!given && !stop) throw Error(usage);
  const double start = stop ? given.value_or(0) : 0;
  const double span = stop.value_or(given.value_or(0)) - start;
  const double step = stride.value_or(1);
  if (step == 0) throw Error("the step cannot be 0");
  const bool advances = span != 0 && (span > 0) == (step > 0);
  const double count = advances ? std::max(std::ceil(span / step), 1.0) : 0;
  return {count, start, count > 1 ? (start + step) - start : 0};
}

}  // namespace

bool is_generated(std::string_view text) {
  return text.starts_with("linspace(") || text.starts_with("arange(");
}

SourcePtr take_generated(std::string_view& text) {
  const auto generator = text.starts_with("linspace") ? linspace : arange;
  text.remove_prefix(text.find('('));
  const Progression values = generator(text);
  if (values.count > 0x1p53) throw Error("that is more than 2^53 values");
  if (!std::isfinite(values.step)) throw Error("its step is too large for float64");
  return std::make_shared<ProgressionSource>(values);
}

}  // namespace ndfn::job
