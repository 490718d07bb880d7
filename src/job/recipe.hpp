#pragma once

#include "formula/graph.hpp"

namespace ndfn::job {

// What to compute. The graph's inputs, and the indices here, number a list of operands.
struct Recipe {
  formula::Graph graph;
  std::optional<std::size_t> fill{};      // without one, masked elements are left alone
  std::optional<std::size_t> variable{};  // the outputs are derivatives in this operand
  // The operands that adapt to the result and never change its shape, such as a mask's.
  std::vector<std::size_t> companions{};
  // The outputs are reduced to this operand's shape, and have the axes that it has in its file.
  std::optional<std::size_t> shaped_like{};

  // The operands of the values.
  [[nodiscard]] std::vector<std::size_t> arguments() const {
    return graph.inputs_of(graph.roots.values);
  }
};

}  // namespace ndfn::job
