// `~mask` is a logical negation, but the ~ of `flags & ~bits` inverts bits. So a negation of whole
// numbers is read both ways, and whatever uses it takes one reading. Between masks of 0 and 1,
// `a & ~b` has the same values under both.
#include "formula/passes/operators.hpp"

#include <fmt/core.h>

#include <numeric>

#include "formula/passes/rewrite.hpp"
#include "formula/syntax/ambiguity.hpp"

namespace ndfn::formula {
namespace {

// A node's bitwise reading.
struct BitReading {
  NodeId value;
  std::optional<Place> unclear{};  // a ~ that Python would apply to less than it covers here
};

class OperatorResolver {
 public:
  OperatorResolver(Graph& graph, std::span<const Type> inputs)
      : graph_(graph), types_(graph, inputs), new_ids_(graph.size()), readings_(graph.size()) {
    // The 2 of x^2 is under no root, and so is never replaced.
    std::iota(new_ids_.begin(), new_ids_.end(), 0);
    for (const WrittenSign& sign : graph.written_signs) signs_.emplace(sign.call, &sign);
  }

  NodeId replace(NodeId id, const Node& node) {
    for (const WrittenSign* sign : signs_at(id, "^")) {
      const NodeId base = sign->left.nearest;
      const NodeId exponent = sign->right.nearest;
      require_power(*sign, type_of(base), type_of(exponent),
                    is_bitwise(graph_[new_ids_[base]]) || is_bitwise(graph_[new_ids_[exponent]]));
    }
    const NodeId replacement = node.calls({"~"})              ? negation(id, node)
                               : node.calls({"&", "|"})       ? junction(id, node)
                               : node.calls({"floor_divide"}) ? quotient(id, node)
                               : is_bitwise(node)             ? bit_function(id, node)
                                                              : rebuilt(graph_, id, node);
    require_exact_bits(replacement);
    if (types_[replacement].is_whole()) readings_[id] = {replacement};
    return new_ids_[id] = replacement;
  }

 private:
  NodeId negation(NodeId id, const Node& call) {
    const NodeId argument = graph_[id].arguments[0];
    if (const auto& inner = readings_[argument]) {
      BitReading inverse{
          graph_.call("bitwise_xor", {inner->value, graph_.constant(-1)}, call.place),
          inner->unclear};
      for (const WrittenSign* sign : signs_at(id, "~")) inverse.unclear = sign->place;
      if (has_high_bits(argument)) return taken(inverse);
      readings_[id] = inverse;
    }
    return graph_.call("not", call.arguments, call.place);
  }

  NodeId junction(NodeId id, const Node& call) {
    const NodeId a = graph_[id].arguments[0];
    const NodeId b = graph_[id].arguments[1];
    const std::string_view sign = call.function->name;
    const std::string_view word = sign == "&" ? "and" : "or";
    const std::string bitwise = fmt::format("bitwise_{}", word);
    const auto left = reading_beside(a, b);
    const auto right = reading_beside(b, a);
    if (left && right) {
      const BitReading both{graph_.call(bitwise, {left->value, right->value}, call.place),
                            left->unclear ? left->unclear : right->unclear};
      if (is_between_bits(sign, a, b)) return taken(both);
      readings_[id] = both;
    }
    for (const WrittenSign* written : signs_at(id, sign)) {
      require_logical(*written, side_of(written->left, written->right),
                      side_of(written->right, written->left));
    }
    // Two arrays of which one is floating are masks.
    if (!type_of(a).is_condition() && !type_of(b).is_condition() &&
        (type_of(a).number || type_of(b).number)) {
      call.place.fail(fmt::format(
          "{} is between values that need not be whole; write '{}' for masks, or {}(a, b) for bits",
          sign, word, bitwise));
    }
    if (has_high_bits(a) || has_high_bits(b)) {
      call.place.fail(fmt::format(
          "{0} is between a condition and a number; put a test of bits in brackets, as in "
          "(flags {0} 4) == 0, or write '{1}' to join conditions",
          sign, word));
    }
    return graph_.call(word, call.arguments, call.place);
  }

  // For sides that both have a bitwise reading.
  bool is_between_bits(std::string_view sign, NodeId a, NodeId b) {
    const Type left = type_of(a);
    const Type right = type_of(b);
    if (left.is_condition() == right.is_condition()) return !left.is_condition();
    if (sign == "&" || has_high_bits(a) || has_high_bits(b)) return true;
    const NodeId negated = left.is_condition() ? a : b;
    if (type_of(negated).number && !(left.number && right.number)) {
      graph_[negated].place.fail(
          "this could negate a condition or invert bits; write 'not', or call bitwise_or(a, ~b)");
    }
    return false;
  }

  // Flags are often stored as floating numbers, and a whole number beside them can only mean bits.
  std::optional<BitReading> reading_beside(NodeId side, NodeId other) {
    const Type type = type_of(side);
    if (type.is_real() && !type.number && readings_[other] && type_of(other).number)
      return BitReading{new_ids_[side]};
    return readings_[side];
  }

  NodeId quotient(NodeId id, const Node& call) {
    const Type x = types_[call.arguments[0]];
    const Type y = types_[call.arguments[1]];
    if (x.is_real() || y.is_real() || (x.number && y.number)) return rebuilt(graph_, id, call);
    return graph_.call("whole_quotient", call.arguments, call.place);
  }

  NodeId bit_function(NodeId id, Node call) {
    for (std::size_t a = 0; a < call.arguments.size(); ++a) {
      if (const auto& reading = readings_[graph_[id].arguments[a]])
        call.arguments[a] = taken(*reading);
    }
    return rebuilt(graph_, id, call);
  }

  // Otherwise a mask such as ~(1 << 60) would be NaN, and every test with it false.
  void require_exact_bits(NodeId id) {
    const Node& call = graph_[id];
    if (!call.calls({"bitwise_and", "bitwise_or", "bitwise_xor"}) || !types_[id].is_real()) return;
    if (types_[call.arguments[0]].is_whole() && types_[call.arguments[1]].is_whole())
      call.place.fail("this gives an integer that has no exact float64 value");
  }

  static NodeId taken(const BitReading& reading) {
    if (reading.unclear)
      reading.unclear->fail("~ binds more loosely than arithmetic; write ~(a << b) or (~a) << b");
    return reading.value;
  }

  // Whether it is a number that cannot stand for true or false.
  bool has_high_bits(NodeId id) {
    const Type type = type_of(id);
    return type.is_whole() && type.number.value_or(0) != 0 && type.number != 1;
  }

  // In `mask & (flags & 4) == 0`, the bits have been picked already.
  bool tests_bits(const WrittenSign::Side& side, NodeId across) {
    if (!side.test || graph_[new_ids_[side.nearest]].calls({"bitwise_and"})) return false;
    const NodeIds compared = graph_[*side.test].arguments;
    const NodeId other = compared[0] == side.nearest ? compared.back() : compared[0];
    return other == side.nearest || other == across || type_of(other).number == 0;
  }

  TypedSide side_of(const WrittenSign::Side& side, const WrittenSign::Side& across) {
    return {type_of(side.nearest), readings_[side.nearest].has_value(),
            graph_[side.nearest].constant.has_value(), tests_bits(side, across.nearest),
            side.test && type_of(*side.test).number.has_value()};
  }

  [[nodiscard]] std::vector<const WrittenSign*> signs_at(NodeId id, std::string_view sign) const {
    std::vector<const WrittenSign*> found;
    for (auto [at, end] = signs_.equal_range(id); at != end; ++at) {
      if (at->second->place.spelling() == sign) found.push_back(at->second);
    }
    return found;
  }

  Type type_of(NodeId id) { return types_[new_ids_[id]]; }

  Graph& graph_;
  Types types_;
  // These three go by the ids that the nodes had before the pass.
  NodeIds new_ids_;
  std::vector<std::optional<BitReading>> readings_;
  std::multimap<NodeId, const WrittenSign*> signs_;
};

}  // namespace

NodeIds resolve_operators(Graph& graph, const NodeIds& roots, std::span<const Type> inputs) {
  OperatorResolver resolver(graph, inputs);
  return rewrite(graph, roots,
                 [&](NodeId id, const Node& node) { return resolver.replace(id, node); });
}

}  // namespace ndfn::formula
