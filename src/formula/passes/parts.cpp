// As in Annex G of the C standard, a real operand has no imaginary part, and an imaginary one such
// as 2j*x has no real part. So a real factor costs two products, an infinite one makes no NaN, and
// -1 - 0j keeps its signed zero.
//
// The exception is a real less a complex value, where the real has the imaginary part +0, as in
// NumPy. Otherwise sqrt(1 - z) would be on the lower side of its cut for every z = x + 0j over 1.
#include "formula/passes/parts.hpp"

#include <algorithm>
#include <stdexcept>

#include "formula/table_formula.hpp"

namespace ndfn::formula {
namespace {

// At least one is there.
struct Parts {
  std::optional<NodeId> re{};
  std::optional<NodeId> im{};
};

class Splitter {
 public:
  Splitter(Graph from, Graph& to) : from_(std::move(from)), to_(to) {}

  // Splits what is under the roots, in the order in which it was written.
  void split_under(const NodeIds& roots) {
    const std::vector<bool> reached = from_.reached_from(roots);
    for (NodeId id = 0; id < reached.size(); ++id) {
      if (reached[id] && !parts_.contains(id)) parts_[id] = split(from_[id]);
    }
  }

  // Both parts, with zeros for those that it lacks. As in Python, the real part of -2j is -0.
  std::array<NodeId, 2> of(NodeId id) {
    const auto [re, im] = parts_.at(id);
    const NodeId zero = to_.constant(0);
    return {re ? *re : to_.call("copysign", {zero, im.value()}), im.value_or(zero)};
  }

 private:
  Parts split(const Node& node) {
    if (const auto input = node.input(); input && node.type.is_complex())
      return {to_.add({Input{*input, 0}}), to_.add({Input{*input, 1}})};
    const Call* call = node.call();
    if (call == nullptr) return {to_.add(node)};
    place_ = node.place;
    const math::Function& function = *call->function;
    const auto is_complex = [this](NodeId id) { return from_[id].type.is_complex(); };
    if (function.is_generic && std::ranges::any_of(call->arguments, is_complex))
      return generic(node);
    if (function.is_computed()) return computed(*call);
    return function.equivalent.empty() ? rearranged(node) : by_equivalent(*call);
  }

  Parts by_equivalent(const Call& call) {
    const NodeId value = add_equivalent(*call.function, call.arguments, from_);
    split_under({value});
    return parts_.at(value);
  }

  Parts computed(Call call) {
    const math::Function& function = *call.function;
    if (function.name == "complex_exp" && !parts_.at(call.arguments[0]).re) {
      const NodeId angle = of(call.arguments[0])[1];
      return {add("cos", {angle}), add("sin", {angle})};
    }
    const NodeIds written = std::exchange(call.arguments, {});
    for (std::size_t a = 0; a < written.size(); ++a) {
      const std::array<NodeId, 2> parts = of(written[a]);
      call.arguments.insert(call.arguments.end(), parts.begin(),
                            parts.begin() + (function.arguments[a].is_complex ? 2 : 1));
    }
    if (function.yields != math::Yields::complex) return {to_.add({std::move(call), place_})};
    const auto part = [&](std::size_t index) {
      return to_.add({Call{&function, call.arguments, math::Grade::full, index}, place_});
    };
    return {part(0), part(1)};
  }

  // The entries that only take parts apart or put them together.
  Parts rearranged(const Node& call) {
    const std::span<const NodeId> arguments = call.arguments();
    const auto [re, im] = of(arguments[0]);
    if (call.calls({"complex"})) return {re, of(arguments[1])[0]};
    if (call.calls({"imaginary"})) return {.im = re};
    if (call.calls({"complex_real", "real_part"})) return {re};
    if (call.calls({"complex_imag", "imaginary_part"})) return {im};
    if (call.calls({"complex_conj"})) return {re, add("negate", {im})};
    throw std::logic_error("an entry has no way to be computed");
  }

  Parts generic(const Node& call) {
    const std::span<const NodeId> arguments = call.arguments();
    if (call.calls({Operator::negate})) return sum({}, parts_.at(arguments[0]), true);
    if (call.calls({Operator::add, Operator::subtract})) {
      const bool subtracts = call.calls({Operator::subtract});
      Parts first = parts_.at(arguments[0]);
      if (subtracts && !first.im && is_whole_pair(arguments[1])) first.im = to_.constant(0);
      return sum(first, parts_.at(arguments[1]), subtracts);
    }
    if (call.calls({Operator::multiply})) return product(arguments[0], arguments[1]);
    if (call.calls({Operator::divide})) return quotient(arguments[0], arguments[1]);
    if (call.calls({"where"})) return chosen(of(arguments[0])[0], arguments[1], arguments[2]);
    if (call.calls({"coalesce"}))
      return chosen(in_parts("isnan", "or", arguments.first(1)), arguments[1], arguments[0]);
    if (call.calls({"ismissing"})) return {add("ismissing", {of(arguments[0])[0]})};
    const bool needs_both = call.calls({Operator::equal}) || call.calls({"isfinite"});
    return {in_parts(call.call()->function->name, needs_both ? "and" : "or", arguments)};
  }

  NodeId in_parts(std::string_view test, std::string_view junction,
                  std::span<const NodeId> arguments) {
    std::array<NodeIds, 2> sides;
    for (const NodeId id : arguments) {
      for (const std::size_t part : {0, 1}) sides[part].push_back(of(id)[part]);
    }
    return add(junction, {add(test, sides[0]), add(test, sides[1])});
  }

  Parts chosen(NodeId condition, NodeId a, NodeId b) {
    return {add("where", {condition, of(a)[0], of(b)[0]}),
            add("where", {condition, of(a)[1], of(b)[1]})};
  }

  Parts sum(Parts a, Parts b, bool subtracts) {
    const auto part = [&](std::optional<NodeId> x, std::optional<NodeId> y) {
      if (x && y) return std::optional(add(subtracts ? "-" : "+", {*x, *y}));
      return y && subtracts ? add("negate", {*y}) : y ? y : x;
    };
    return {part(a.re, b.re), part(a.im, b.im)};
  }

  // Each part of `a`, times or over a real number.
  Parts scaled(Parts a, std::string_view sign, NodeId by) {
    const auto part = [&](std::optional<NodeId> x) -> std::optional<NodeId> {
      if (!x || to_[by].constant() == 1) return x;
      return sign == "*" && to_[*x].constant() == 1 ? by : add(sign, {*x, by});
    };
    return {part(a.re), part(a.im)};
  }

  Parts times_i(Parts a) { return {sum({}, {a.im}, true).re, a.re}; }

  Parts product(NodeId x, NodeId y) {
    if (is_whole_pair(y)) std::swap(x, y);
    if (is_whole_pair(y)) return computed({math::find_any_function("complex_product"), {x, y}});
    const Parts a = parts_.at(x);
    const Parts b = parts_.at(y);
    return b.re ? scaled(a, "*", *b.re) : times_i(scaled(a, "*", b.im.value()));
  }

  Parts quotient(NodeId x, NodeId y) {
    if (is_whole_pair(y)) return computed({math::find_any_function("complex_quotient"), {x, y}});
    const Parts a = parts_.at(x);
    const Parts b = parts_.at(y);
    return b.re ? scaled(a, "/", *b.re) : times_i(scaled(a, "/", add("negate", {b.im.value()})));
  }

  [[nodiscard]] bool is_whole_pair(NodeId id) const { return parts_.at(id).re && parts_.at(id).im; }

  NodeId add(std::string_view name, const NodeIds& arguments) {
    return to_.call(name, arguments, place_);
  }

  Graph from_;  // to which equivalent formulas are added
  Graph& to_;
  std::map<NodeId, Parts> parts_;
  Place place_;  // of the call in progress
};

}  // namespace

Graph in_parts(const Graph& graph, const std::vector<bool>& is_complex) {
  Graph result(graph.input_types(), graph.isa());
  Splitter splitter(graph, result);
  splitter.split_under(graph.roots.all());
  for (std::size_t i = 0; i < graph.roots.values.size(); ++i) {
    const std::array<NodeId, 2> parts = splitter.of(graph.roots.values[i]);
    result.roots.values.push_back(parts[0]);
    if (is_complex[i]) result.roots.values.push_back(parts[1]);
  }
  if (graph.roots.mask) result.roots.mask = splitter.of(*graph.roots.mask)[0];
  for (const NodeId id : graph.roots.missing) result.roots.missing.push_back(splitter.of(id)[0]);
  return result;
}

std::optional<std::complex<double>> value_at(const Graph& graph, NodeId id) {
  if (graph[id].type.depth > 0 || graph[id].type.order > 0) return std::nullopt;
  Graph numbers(graph.input_types(), graph.isa());
  Splitter splitter(graph, numbers);
  splitter.split_under({id});
  const auto [re, im] = splitter.of(id);
  const std::optional<double>& real = numbers[re].type.number;
  const std::optional<double>& imaginary = numbers[im].type.number;
  if (!real || !imaginary) return std::nullopt;
  return std::complex(*real, *imaginary);
}

std::complex<double> complex_value_of(const Call& call, const Graph& graph,
                                      std::span<const std::complex<double>> arguments) {
  Graph numbers({}, graph.isa());
  Call on_numbers = call;
  for (std::size_t a = 0; a < arguments.size(); ++a) {
    NodeId& id = on_numbers.arguments[a];
    const NodeId re = numbers.constant(arguments[a].real());
    id = graph[id].type.is_complex()
             ? numbers.call("complex", {re, numbers.constant(arguments[a].imag())})
             : re;
  }
  const NodeId id = numbers.add({std::move(on_numbers)});
  const std::optional<double>& real = numbers[id].type.number;
  return real ? *real : value_at(numbers, id).value();
}

}  // namespace ndfn::formula
