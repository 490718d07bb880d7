#pragma once

#include "formula/graph.hpp"

namespace ndfn::job {

// What to compute. The graph's inputs, and the indices here, number a list of operands.
struct Recipe {
  formula::Graph graph;
  formula::NodeIds values;                     // one for each output
  std::optional<formula::NodeId> condition{};  // where to compute
  std::optional<std::size_t> fill{};           // without one, the other elements are left alone
  std::optional<std::size_t> variable{};       // the outputs are derivatives in this operand
  std::optional<std::size_t> upstream{};       // and are weighted by this one, and summed

  // The values, and then the condition if there is one.
  [[nodiscard]] formula::NodeIds roots() const {
    formula::NodeIds all = values;
    if (condition) all.push_back(*condition);
    return all;
  }

  // The operands of the values, which decide the result's shape and type.
  [[nodiscard]] std::vector<std::size_t> arguments() const { return graph.inputs_of(values); }

  // Those of the mask, the fill and the upstream, which adapt to the result.
  [[nodiscard]] std::vector<std::size_t> companions() const {
    auto all = condition ? graph.inputs_of({&*condition, 1}) : std::vector<std::size_t>{};
    if (fill) all.push_back(*fill);
    if (upstream) all.push_back(*upstream);
    return all;
  }
};

}  // namespace ndfn::job
