#include "formula/passes/origin.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "formula/passes/parts.hpp"

namespace ndfn::formula {
namespace {

using ElementValue = std::complex<double>;
using ElementValues = std::vector<ElementValue>;  // of each node

// As in C, a complex number with an infinite part is infinite, even if the other is NaN.
int class_of(ElementValue z) {
  if (std::isinf(z.real()) || std::isinf(z.imag())) return FP_INFINITE;
  return std::isnan(z.real()) || std::isnan(z.imag()) ? FP_NAN : FP_NORMAL;
}

ElementValues arguments_at(const Call& call, const ElementValues& values) {
  ElementValues arguments;
  for (const NodeId id : call.arguments) arguments.push_back(values[id]);
  return arguments;
}

// The argument whose NaN or infinity the call only passes on.
std::optional<NodeId> passed_on(const Node& call, ElementValue result,
                                const ElementValues& values) {
  const std::span<const NodeId> arguments = call.arguments();
  if (call.calls({"where"})) return arguments[std::abs(values[arguments[0]]) > 0 ? 1 : 2];
  if (call.calls({"coalesce"})) return arguments[class_of(values[arguments[0]]) == FP_NAN ? 1 : 0];
  const auto found = std::find_if(arguments.begin(), arguments.end(), [&](NodeId id) {
    return class_of(values[id]) == class_of(result);
  });
  return found != arguments.end() ? std::optional(*found) : std::nullopt;
}

// A float32 operand is shown with the digits that it has in its file.
std::string number_text(double value) {
  if (std::isnan(value)) return "nan";
  const bool is_float32 = std::fabs(value) < 0x1p24 && static_cast<float>(value) == value;
  return is_float32 ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
}

std::string value_text(const Graph& graph, NodeId id, const ElementValues& values) {
  std::string real = number_text(values[id].real());
  if (!graph[id].type.is_complex()) return real;
  const std::string imaginary = number_text(values[id].imag());
  return fmt::format("{}{}{}j", real, imaginary.starts_with('-') ? "" : "+", imaginary);
}

std::string call_text(const Graph& graph, const Call& call, const ElementValues& values) {
  const std::string_view name = call.function->shown_name();
  std::vector<std::string> arguments;
  for (const NodeId id : call.arguments) {
    const bool needs_brackets = std::isalpha(name[0]) == 0 && graph[id].type.is_complex();
    const std::string text = value_text(graph, id, values);
    arguments.push_back(needs_brackets ? "(" + text + ")" : text);
  }
  if (std::isalpha(name[0]) == 0 && arguments.size() == 2)
    return fmt::format("{} {} {}", arguments[0], name, arguments[1]);
  return fmt::format("{}({})", name, fmt::join(arguments, ", "));
}

std::string order_hint(const Node& call, const ElementValues& values) {
  const std::string_view other = call.call()->function->real_order;
  if (other.empty()) return "";
  const double order = values[call.arguments()[0]].real();
  if (order != std::floor(order)) return fmt::format(" ({} takes fractional orders)", other);
  return order < 0 && call.calls({"jn", "yn"}) ? fmt::format(" ({} takes negative orders)", other)
                                               : "";
}

// The node, and the calls whose derivatives' rules have a share in it.
NodeIds with_origins(const Graph& graph, NodeId id) {
  NodeIds nodes{id};
  const std::vector<bool> reached = graph.reached_from(nodes);
  for (const auto& [added, origin] : graph.origins) {
    if (reached[added]) nodes.push_back(origin);
  }
  return nodes;
}

// Follows a NaN or an infinity back to the call that made it.
NodeId source_of(const Graph& graph, NodeId id, const ElementValues& values) {
  while (const auto earlier = passed_on(graph[id], values[id], values)) {
    if (!graph[*earlier].is_call()) break;
    id = *earlier;
  }
  return id;
}

}  // namespace

std::vector<std::size_t> causes_of(const Graph& graph, std::size_t output) {
  return graph.inputs_of(with_origins(graph, graph.roots.values[output]));
}

std::string explain_non_finite(const Graph& graph, std::size_t output,
                               const std::map<std::size_t, std::complex<double>>& inputs) {
  const NodeId result = graph.roots.values[output];
  const std::vector<bool> reached = graph.reached_from(with_origins(graph, result));
  ElementValues values(graph.size());
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (!reached[id]) continue;
    const Node& node = graph[id];
    if (const Call* call = node.call()) {
      values[id] = complex_value_of(*call, graph, arguments_at(*call, values));
    } else {
      values[id] = node.input() ? inputs.at(node.input().value()) : node.constant().value();
    }
  }
  if (class_of(values[result]) == FP_NORMAL)
    return value_text(graph, result, values) + " is too large for the result's type";

  if (!graph[result].is_call()) return "";
  NodeId id = source_of(graph, result, values);
  const auto origin = graph.origins.find(id);
  bool in_rule = origin != graph.origins.end() && graph[origin->second].is_call();
  // A derivative is NaN wherever its function is, and that is the better explanation.
  if (in_rule && class_of(values[id]) == FP_NAN && class_of(values[origin->second]) == FP_NAN) {
    id = source_of(graph, origin->second, values);
    in_rule = false;
  }
  const Node& call = graph[in_rule ? origin->second : id];
  return fmt::format("{}{} is {}{}", in_rule ? "the derivative of " : "",
                     call_text(graph, *call.call(), values), value_text(graph, id, values),
                     order_hint(call, values));
}

}  // namespace ndfn::formula
