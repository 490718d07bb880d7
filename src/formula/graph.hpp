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
  NodeIds values;                // one for each output. Only these may be reductions.
  std::optional<NodeId> mask{};  // where to compute
  // Where each value is missing. There are none if all are missing just where any input is.
  NodeIds missing{};

  [[nodiscard]] NodeIds all() const;
};

// Where the nodes of a derivative came from, for messages.
struct Derivation {
  NodeIds originals;                 // what each value is the derivative of
  std::map<NodeId, NodeId> origins;  // for each node that a rule added, the call whose rule it was
};

// A node's arguments always come before it, so no pass needs recursion. Nodes are only ever added:
// one never changes, and references to it stay valid.
class Graph {
 public:
  // An untyped graph, for the parser. The types of its nodes mean nothing.
  Graph() = default;
  // A typed graph gives each node its type as it is added. It runs calls on numbers with `isa`.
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

  // What is computed for each element: for each value, its terms if it is reduced, or else itself.
  [[nodiscard]] NodeIds terms() const;
  void set_terms(std::size_t value, NodeId terms);

  // For each node, whether those in `from` depend on it.
  [[nodiscard]] std::vector<bool> reached_from(std::span<const NodeId> from) const;

  // The indices of the inputs that these nodes depend on, in rising order.
  [[nodiscard]] std::vector<std::size_t> inputs_of(std::span<const NodeId> nodes) const;

  Roots roots;
  // These two refer to this graph's nodes, and so do not pass to a graph that is rewritten from it.
  std::vector<WrittenSign> written_signs;
  Derivation derivation;

 private:
  std::deque<Node> nodes_;
  std::map<std::vector<std::uint64_t>, NodeId> index_;
  std::vector<Type> input_types_;
  math::Isa isa_ = math::Isa::baseline;
  bool is_typed_ = false;
};

}  // namespace ndfn::formula
