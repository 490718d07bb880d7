// `~mask` is a logical negation, but the ~ of `flags & ~bits` inverts bits. So a negation of whole
// numbers is read both ways, and whatever uses it takes one reading. Between masks of 0 and 1,
// `a & ~b` has the same values under both.
#include "formula/passes/types.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formula/passes/rewrite.hpp"
#include "formula/syntax/ambiguity.hpp"

namespace ndfn::formula {
namespace {

// A node's bitwise reading.
struct BitReading {
  NodeId value;
  std::optional<Place> unclear{};  // a ~ that Python would apply to less than it covers here
};

// Whether it is a call of a function on the bits of whole numbers.
bool is_bitwise(const Node& node) {
  const Call* call = node.call();
  return call != nullptr && call->function->yields == math::Yields::whole &&
         call->function->arguments[0].whole;
}

class CallResolver {
 public:
  CallResolver(const Graph& parsed, const AxisNames& names, Graph& typed)
      : parsed_(parsed),
        names_(names),
        typed_(typed),
        new_ids_(parsed.size()),
        readings_(parsed.size()) {
    // The 2 of x^2 is under no root, but its type is asked for.
    for (NodeId id = 0; id < parsed.size(); ++id) {
      if (const auto value = parsed[id].constant()) new_ids_[id] = typed.constant(*value);
    }
    for (const WrittenSign& sign : parsed.written_signs) signs_.emplace(sign.call, &sign);
  }

  NodeId replace(NodeId id, const Node& node) {
    for (const WrittenSign* sign : signs_at(id, "^")) {
      const Node& base = typed_[new_ids_[sign->left.nearest]];
      const Node& exponent = typed_[new_ids_[sign->right.nearest]];
      require_power(*sign, base.type, exponent.type, is_bitwise(base) || is_bitwise(exponent));
    }
    const auto* written = node.as<WrittenReduce>();
    const NodeId replacement =
        written != nullptr              ? add_reduction(*written, node.place, names_, typed_)
        : !node.is_call()               ? typed_.add(node)
        : node.calls({Operator::tilde}) ? negation(id, node)
        : node.calls({Operator::ampersand, Operator::bar}) ? junction(id, node)
        : is_bitwise(node)                                 ? bit_function(id, node)
                                                           : overload(node, widest_kind(node));
    require_exact_bits(typed_[replacement]);
    if (typed_[replacement].type.is_whole()) readings_[id] = {replacement};
    return new_ids_[id] = replacement;
  }

 private:
  // Numbers alone count as real, since nothing says that they were meant as integers.
  [[nodiscard]] Kind widest_kind(const Node& call) const {
    Kind kind = Kind::condition;
    bool has_array = false;
    for (const NodeId argument : call.arguments()) {
      kind = std::max(kind, typed_[argument].type.kind);
      has_array = has_array || !typed_[argument].type.number;
    }
    return has_array ? kind : std::max(kind, Kind::real);
  }

  NodeId overload(const Node& call, Kind kind, const NodeIds& arguments) {
    return typed_.call(math::overload_for(*call.call()->function, kind), arguments, call.place);
  }

  NodeId overload(const Node& call, Kind kind) {
    return overload(call, kind, call.call()->arguments);
  }

  NodeId negation(NodeId id, const Node& call) {
    const NodeId argument = parsed_[id].arguments()[0];
    if (const auto& inner = readings_[argument]) {
      BitReading inverse{overload(call, Kind::whole, {inner->value, typed_.constant(-1)}),
                         inner->unclear};
      for (const WrittenSign* sign : signs_at(id, "~")) inverse.unclear = sign->place;
      if (has_high_bits(argument)) return taken(inverse);
      readings_[id] = inverse;
    }
    return overload(call, Kind::condition);
  }

  NodeId junction(NodeId id, const Node& call) {
    const NodeId a = parsed_[id].arguments()[0];
    const NodeId b = parsed_[id].arguments()[1];
    const math::Function& function = *call.call()->function;
    const std::string_view sign = function.name;
    const std::string_view word = math::overload_for(function, Kind::condition).name;
    const std::string_view bitwise = math::overload_for(function, Kind::whole).name;
    const auto left = reading_beside(a, b);
    const auto right = reading_beside(b, a);
    if (left && right) {
      const BitReading both{overload(call, Kind::whole, {left->value, right->value}),
                            left->unclear ? left->unclear : right->unclear};
      if (is_between_bits(function.op, a, b)) return taken(both);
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
    return overload(call, Kind::condition);
  }

  // For sides that both have a bitwise reading.
  bool is_between_bits(Operator sign, NodeId a, NodeId b) {
    const Type left = type_of(a);
    const Type right = type_of(b);
    if (left.is_condition() == right.is_condition()) return !left.is_condition();
    if (sign == Operator::ampersand || has_high_bits(a) || has_high_bits(b)) return true;
    const NodeId negated = left.is_condition() ? a : b;
    if (type_of(negated).number && !(left.number && right.number)) {
      parsed_[negated].place.fail(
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

  NodeId bit_function(NodeId id, Node call) {
    for (std::size_t a = 0; a < call.arguments().size(); ++a) {
      if (const auto& reading = readings_[parsed_[id].arguments()[a]])
        call.arguments()[a] = taken(*reading);
    }
    return typed_.add(std::move(call));
  }

  // Otherwise a mask such as ~(1 << 60) would be NaN, and every test with it false.
  void require_exact_bits(const Node& call) const {
    if (!call.calls({"bitwise_and", "bitwise_or", "bitwise_xor"}) || !call.type.is_real()) return;
    if (typed_[call.arguments()[0]].type.is_whole() && typed_[call.arguments()[1]].type.is_whole())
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
    if (!side.test || typed_[new_ids_[side.nearest]].calls({"bitwise_and"})) return false;
    const std::span<const NodeId> compared = parsed_[*side.test].arguments();
    const NodeId other = compared[0] == side.nearest ? compared.back() : compared[0];
    return other == side.nearest || other == across || type_of(other).number == 0;
  }

  TypedSide side_of(const WrittenSign::Side& side, const WrittenSign::Side& across) {
    return {type_of(side.nearest), readings_[side.nearest].has_value(),
            parsed_[side.nearest].constant().has_value(), tests_bits(side, across.nearest),
            side.test && type_of(*side.test).number.has_value()};
  }

  [[nodiscard]] std::vector<const WrittenSign*> signs_at(NodeId id, std::string_view sign) const {
    std::vector<const WrittenSign*> found;
    for (auto [at, end] = signs_.equal_range(id); at != end; ++at) {
      if (at->second->place.spelling() == sign) found.push_back(at->second);
    }
    return found;
  }

  Type type_of(NodeId id) { return typed_[new_ids_[id]].type; }

  const Graph& parsed_;
  const AxisNames& names_;
  Graph& typed_;
  // These three go by the ids of the parsed graph.
  NodeIds new_ids_;
  std::vector<std::optional<BitReading>> readings_;
  std::multimap<NodeId, const WrittenSign*> signs_;
};

}  // namespace

Precision precision_of(DType dtype) {
  return dtype == DType::float16              ? Precision::float16
         : part_type(dtype) == DType::float32 ? Precision::float32
                                              : Precision::float64;
}

Graph with_types(const Graph& parsed, std::vector<Type> inputs, math::Isa isa,
                 const AxisNames& names) {
  Graph typed(std::move(inputs), isa);
  CallResolver resolver(parsed, names, typed);
  rewrite(parsed, typed, [&](NodeId id, const Node& node) { return resolver.replace(id, node); });
  return typed;
}

Graph stored_in(Precision precision, const Graph& graph) {
  Graph stored(graph.input_types(), graph.isa());
  rewrite(graph, stored, [&](NodeId /*id*/, Node node) {
    if (auto* call = std::get_if<Call>(&node.operation))
      call->function = &math::overload_for(*call->function, Kind::real, precision);
    return stored.add(std::move(node));
  });
  return stored;
}

}  // namespace ndfn::formula
