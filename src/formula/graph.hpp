// Formulas as a graph of calls, in which equal subexpressions are one node.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "formula/text.hpp"
#include "math/function.hpp"
#include "math/lanes/grade.hpp"

namespace ndfn::formula {

using NodeId = std::size_t;
using NodeIds = std::vector<NodeId>;

// A constant, an input, or a call. Folding and hoisting turn a call into one of the others.
struct Node {
  std::optional<double> constant{};
  std::optional<std::size_t> input{};
  const math::Function* function = nullptr;
  NodeIds arguments{};
  math::Grade grade = math::Grade::full;
  bool is_condition = false;
  Place place{};  // where a call is first written

  [[nodiscard]] bool is_call() const { return !constant && !input; }
  [[nodiscard]] bool calls(std::initializer_list<std::string_view> names) const;
};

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

// A node's arguments always come before it, so no pass needs recursion.
class Graph {
 public:
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  const Node& operator[](NodeId id) const { return nodes_[id]; }
  // For passes that run once every node is made.
  Node& edit(NodeId id) { return nodes_[id]; }

  NodeId constant(double value);
  NodeId input(std::size_t index);
  NodeId call(const math::Function& function, const NodeIds& arguments, const Place& place = {});
  // By any name in the table, such as "where" or "*".
  NodeId call(std::string_view name, const NodeIds& arguments, const Place& place = {});

  // The same call, precise enough for float32 only.
  NodeId for_float32(NodeId id);

  // For each node, whether the roots depend on it. Unless `through_folded`, calls that have become
  // constants or inputs depend on nothing.
  [[nodiscard]] std::vector<bool> reached_from(std::span<const NodeId> roots,
                                               bool through_folded = false) const;

  // The indices of the inputs that the roots depend on, in rising order.
  [[nodiscard]] std::vector<std::size_t> inputs_of(std::span<const NodeId> roots) const;

  std::vector<WrittenSign> written_signs;

 private:
  NodeId add(Node node);

  std::vector<Node> nodes_;
  std::map<std::vector<std::uint64_t>, NodeId> index_;
};

}  // namespace ndfn::formula
