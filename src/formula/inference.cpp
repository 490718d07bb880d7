#include "formula/inference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "formula/foreign_names.hpp"

namespace ndfn::formula {
namespace {

using math::Yields;

// A negative power of a whole number is a fraction, but `flags & 2**n` is meant as bits.
Yields yield_of(const Node& call) {
  return call.calls({"pow"}) ? Yields::whole_from_whole : call.call()->function->yields;
}

std::optional<double> number_of(const Call& call, const Graph& graph) {
  const math::Function& function = *call.function;
  if (!function.is_computed() || (function.yields == Yields::complex && !call.part)) return {};
  std::vector<double> numbers;
  for (const NodeId id : call.arguments) {
    const std::optional<double>& number = graph[id].type.number;
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return value_of(call, numbers, graph.isa());
}

Type type_of_call(const Node& node, const Graph& graph) {
  const math::Function& function = *node.call()->function;
  const std::span<const NodeId> values = node.arguments().subspan(node.first_value_argument());
  Kind widest = Kind::condition;
  std::optional<Precision> precision;  // of the arguments that are not weak
  bool are_tests = true;
  for (const NodeId id : values) {
    const Type& argument = graph[id].type;
    widest = std::max(widest, argument.kind);
    are_tests = are_tests && argument.is_test;
    if (!argument.is_weak()) precision = std::max(precision, std::optional(argument.precision));
  }

  Type type;
  const Yields yields = yield_of(node);
  if (const auto number = number_of(*node.call(), graph)) {
    type = Type::of_number(*number);
  } else if (yields == Yields::whole ||
             (yields == Yields::whole_from_whole && widest <= Kind::whole)) {
    type.kind = Kind::whole;
  }
  if (yields == Yields::condition || (function.chooses && widest == Kind::condition))
    type.kind = Kind::condition;
  if ((yields == Yields::complex && !node.call()->part) ||
      (function.is_generic && yields != Yields::condition && widest == Kind::complex))
    type.kind = Kind::complex;
  type.is_test = yields == Yields::condition || (node.calls({"where"}) && are_tests);
  if (function.keeps_precision) type.precision = precision.value_or(Precision::float64);
  return type;
}

void adjust_for_reduction(Type& type, const Reduce& reduce, const Graph& graph) {
  const Type& terms = graph[reduce.arguments[Reduce::terms]].type;
  const Accumulator accumulator = reduce.reduction.accumulator;
  if (terms.is_complex() && accumulator != Accumulator::product)
    throw std::logic_error("only a product has complex terms");
  if (accumulator != Accumulator::mean) type.kind = std::max(terms.kind, Kind::whole);
  if (accumulator == Accumulator::greatest) type.precision = terms.precision;
  type.extent = reduce.extent.without(reduce.reduction.dropped_axes());
  type.axes = type.extent.long_axes();
  type.is_transposed = type.is_transposed && type.extent.axes().count() > 1;
  ++type.depth;
}

// It keeps the axes along which its variable varies, even if its argument is reduced along them.
void adjust_for_derivative(Type& type, const Node& node, const Graph& graph) {
  if (graph[node.arguments()[0]].type.is_test) node.place.fail("a condition has no derivative");
  if (graph[node.arguments()[0]].type.is_complex()) type.kind = Kind::complex;
  if (++type.order > 2) node.place.fail("there are only first and second derivatives");
  const Extent& variable = graph.input_types().at(node.as<Derive>()->variable).extent;
  type.extent = joined_at(node.place, type.extent, variable.only(variable.long_axes()));
}

Type type_of_input(const Input& input, const Graph& graph) {
  Type type = graph.input_types().at(input.index);
  if (!input.part) return type;
  type.kind = Kind::real;
  if (const auto z = std::exchange(type.complex_number, std::nullopt))
    type.number = *input.part == 0 ? z->real() : z->imag();
  return type;
}

[[noreturn]] void refuse_complex(const Node& call, std::size_t argument, bool has_complex_form) {
  const math::Function& function = *call.call()->function;
  if (const std::string_view other = complex_counterpart(function.name); !other.empty())
    call.place.fail(fmt::format("{} has no complex form; write {}", function.name, other));
  const bool orders =
      call.calls({Operator::less, Operator::less_or_equal}) || call.calls({"min", "max", "clip"});
  call.place.fail(fmt::format(
      "{}; {}",
      orders ? "complex values have no order"
      : has_complex_form
          ? fmt::format("{} takes no complex {}", function.shown_name(),
                        call.calls({"where"}) ? "condition" : function.arguments[argument].name)
          : fmt::format("{} has no complex form", function.shown_name()),
      take_a_part));
}

}  // namespace

void choose_complex_form(Node& node, const Graph& graph) {
  auto* call = std::get_if<Call>(&node.operation);
  for (std::size_t a = 0; call != nullptr && a < call->arguments.size(); ++a) {
    if (!graph[call->arguments[a]].type.is_complex()) continue;
    const math::Function& function = *call->function;
    if (function.arguments[a].is_complex ||
        (function.is_generic && a >= node.first_value_argument()))
      continue;
    const math::Function* form = math::complex_form_of(function);
    if (form == nullptr || !form->arguments[a].is_complex) {
      refuse_complex(node, a,
                     form != nullptr || function.is_generic || function.yields == Yields::complex);
    }
    call->function = form;
  }
}

Type infer_type(const Node& node, const Graph& graph) {
  if (const auto value = node.constant()) return Type::of_number(*value);
  if (const auto* input = node.as<Input>()) return type_of_input(*input, graph);
  Type type = node.is_call() ? type_of_call(node, graph) : Type{};
  for (const NodeId id : node.arguments()) {
    const Type& argument = graph[id].type;
    type.axes = type.axes | argument.axes;
    type.extent = joined_at(node.place, type.extent, argument.extent);
    type.is_transposed = type.is_transposed || argument.is_transposed;
    type.depth = std::max(type.depth, argument.depth);
    type.order = std::max(type.order, argument.order);
  }
  if (node.as<Held>() != nullptr && graph[node.arguments()[0]].type.is_complex())
    type.kind = Kind::complex;
  if (node.as<Derive>() != nullptr) adjust_for_derivative(type, node, graph);
  if (const Reduce* reduce = node.reduce()) adjust_for_reduction(type, *reduce, graph);
  return type;
}

Extent joined_at(const Place& place, const Extent& a, const Extent& b) {
  if (const std::optional<Extent> both = a.joined(b)) return *both;
  place.fail(fmt::format(
      "the shapes {} and {} do not broadcast; axes are matched from the last, a reduction leaves "
      "the others where they were, and an index such as [:,None] adds one",
      to_string(a.spread(a.axes().reach())), to_string(b.spread(b.axes().reach()))));
}

}  // namespace ndfn::formula
