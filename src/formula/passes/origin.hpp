// Finds the call that gave an element its NaN or infinity, by computing that element again.
#pragma once

#include <string>

#include "formula/passes/derivative.hpp"
#include "math/kernel/isa.hpp"

namespace ndfn::formula {

struct OriginFinder {
  Graph graph;  // not yet folded, so that it has every call
  DerivativeOrigins derivative_origins{};
  math::Isa isa = math::Isa::baseline;

  // Such as "log(-1) is nan", or "" if no call is the cause. `result` is the formula's `value` or
  // its derivative, and `inputs` has the element's value in each input that they use.
  [[nodiscard]] std::string explain(NodeId value, NodeId result,
                                    const std::map<std::size_t, double>& inputs) const;
};

}  // namespace ndfn::formula
