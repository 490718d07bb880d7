#pragma once

#include "formula/graph.hpp"

namespace ndfn::job {

// What to compute. The graph's inputs, and the indices here, number a list of operands.
struct Recipe {
  formula::Graph graph;
  std::optional<std::size_t> fill{};  // without one, masked elements are left alone
  // The operands that adapt to the results and never change their shapes, such as a mask's.
  std::vector<std::size_t> companions{};
  // Whether each value has the shape and type of its own operands, and not those of all together.
  bool has_own_shapes = false;

  // The rest are set once it is typed.
  std::vector<Extent> extents{};  // of each value
  std::vector<bool> is_masked{};  // whether the mask applies to each value, and not only to terms
  // A gradient is 0 where it is masked or missing, and has the axes that its variable has in its
  // file.
  std::optional<std::size_t> gradient_in{};

  // The operands of the values.
  [[nodiscard]] std::vector<std::size_t> arguments() const {
    return graph.inputs_of(graph.roots.values);
  }

  // For a parsed graph: whether there is a reduction under these nodes.
  [[nodiscard]] bool reduces(std::span<const formula::NodeId> nodes) const {
    const std::vector<bool> reached = graph.reached_from(nodes);
    for (formula::NodeId id = 0; id < graph.size(); ++id) {
      if (reached[id] && graph[id].as<formula::WrittenReduce>() != nullptr) return true;
    }
    return false;
  }
};

}  // namespace ndfn::job
