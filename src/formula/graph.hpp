// Formulas as a graph, in which equal subexpressions are one node.
#pragma once

#include <deque>
#include <map>

#include "formula/node.hpp"

namespace ndfn::formula {

// How an &, | or ^ was written, or a ~ before more than one term. Python groups these otherwise,
// and the operands' types tell later whether that matters.
struct WrittenSign {
  struct Side {
    NodeId nearest = 0;            // the value that Python would give to the sign
    std::optional<NodeId> test{};  // the comparison or negation around it, if it has no brackets
    bool is_equality = false;      // whether that compares it by == or !=
    // In the text, the far ends of that value and of the whole side.
    std::size_t nearest_edge = 0;
    std::size_t outer_edge = 0;
  };

  NodeId call;
  Place place;
  Side left{};
  Side right{};
};

// The nodes that are to be computed.
struct Roots {
  NodeIds values;                // one for each output
  std::optional<NodeId> mask{};  // where to compute
  NodeIds missing{};             // where each value is missing, once the missing pass has run

  [[nodiscard]] NodeIds all() const;
};

// How far to follow arguments. A stage reads what has been reduced, as it reads an input.
enum class Reach { all, stage };

// A node's arguments always come before it, so no pass needs recursion. Nodes are only ever added:
// one never changes, and references to it stay valid.
class Graph {
 public:
  // An untyped graph, for the parser. The types of its nodes mean nothing.
  Graph() = default;
  // A typed graph gives each node its type as it is added, and each call on a complex argument
  // its complex form. It runs calls on numbers with `isa`.
  Graph(std::vector<Type> inputs, math::Isa isa)
      : input_types_(std::move(inputs)), isa_(isa), is_typed_(true) {}

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  const Node& operator[](NodeId id) const { return nodes_[id]; }
  [[nodiscard]] const std::vector<Type>& input_types() const { return input_types_; }
  [[nodiscard]] math::Isa isa() const { return isa_; }

  // These return the equal node, if the graph has one.
  NodeId add(Node node);
  NodeId constant(double value) { return add({Constant{value}}); }
  NodeId input(std::size_t index) { return add({Input{index}}); }
  NodeId call(const math::Function& function, const NodeIds& arguments, const Place& place = {});
  NodeId call(Operator op, const NodeIds& arguments, const Place& place = {});
  // By any name in the table, such as "where".
  NodeId call(std::string_view name, const NodeIds& arguments, const Place& place = {});

  // For each node, whether those in `from` depend on it.
  [[nodiscard]] std::vector<bool> reached_from(std::span<const NodeId> from,
                                               Reach reach = Reach::all) const;

  // The inputs and reductions that a stage with these nodes reads.
  [[nodiscard]] NodeIds leaves_of(std::span<const NodeId> nodes) const;

  // For a reduction whose missing terms have been traced: whether any term can be skipped, and
  // whether a value can be missing for want of any.
  [[nodiscard]] bool may_skip(NodeId reduction) const;
  [[nodiscard]] bool may_be_empty(NodeId reduction) const;

  // The indices of the inputs that these nodes depend on, in rising order.
  [[nodiscard]] std::vector<std::size_t> inputs_of(std::span<const NodeId> nodes) const;

  Roots roots;
  std::vector<WrittenSign> written_signs;  // of a parsed graph
  // For messages: for each node that a derivative's rule added, the call whose rule it was.
  std::map<NodeId, NodeId> origins;

 private:
  std::deque<Node> nodes_;
  std::map<std::vector<std::uint64_t>, NodeId> index_;
  std::vector<Type> input_types_;
  math::Isa isa_ = math::Isa::baseline;
  bool is_typed_ = false;
};

}  // namespace ndfn::formula
