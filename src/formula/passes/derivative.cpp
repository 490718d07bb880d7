// Derivatives through reductions.
//
// The derivative of a sum is the sum of its terms' derivatives, except along the axes on which the
// variable v lies. There each element of v has a derivative of its own, so the axis is kept.
//
// A value R that has been reduced along such an axis depends on all of v, and so does each later
// term f that uses R. For S = sum_j f_j, the derivative in v_i is then
//
//   df_i/dv_i, with R held constant,  +  (sum_j df_j/dR) dR/dv_i.
//
// If R varies along j as well, dR_j/dv_i would be a matrix. The second part is then the derivative
// of one sum over j and R's own terms, in which df_j/dR_j is a constant factor.
#include "formula/passes/derivative.hpp"

#include <algorithm>

#include "formula/inference.hpp"
#include "formula/passes/chain_rule.hpp"
#include "formula/passes/reductions.hpp"
#include "formula/passes/rewrite.hpp"

namespace ndfn::formula {
namespace {

// Chains of reductions that each use several earlier ones would otherwise grow without bound.
constexpr std::size_t most_nodes = 1 << 16;

// A reduction that depends on the variable, as a sum over a divisor that does not.
struct Varying {
  Reduce sum;
  NodeId divisor;
  Axes spanned;  // along which one of its elements depends on all of the variable
};

// The nodes whose derivatives can have a share in the root's.
std::vector<bool> needed_for(NodeId root, const Graph& graph) {
  std::vector<bool> needed(root + 1);
  needed[root] = true;
  for (NodeId id = root + 1; id-- > 0;) {
    const Node& node = graph[id];
    if (!needed[id] || node.as<Held>() != nullptr) continue;
    const std::span<const NodeId> arguments = node.arguments();
    for (std::size_t a = 0; a < arguments.size(); ++a) {
      const auto* rules = node.is_call() ? &node.call()->function->derivatives : nullptr;
      const bool is_idle = rules != nullptr ? !rules->empty() && (*rules)[a] == "0"
                                            : node.reduce() != nullptr && a != Reduce::terms;
      if (!is_idle) needed[arguments[a]] = true;
    }
  }
  return needed;
}

// The derivative of a holomorphic formula is then the one along the real axis.
void require_holomorphic(const Derive& derive, const Graph& graph) {
  if (derive.part || !graph.input_types()[derive.variable].is_complex()) return;
  const std::vector<bool> needed = needed_for(derive.arguments[0], graph);
  std::vector<bool> varies(needed.size());
  for (NodeId id = 0; id < needed.size(); ++id) {
    const Node& node = graph[id];
    varies[id] = needed[id] && (node.input() == derive.variable ||
                                std::ranges::any_of(node.arguments(), [&](NodeId argument) -> bool {
                                  return varies[argument];
                                }));
    if (varies[id] && node.is_call() && !node.call()->function->is_holomorphic) {
      node.place.fail(
          "this is not holomorphic, so it has no derivative in a complex operand; write that "
          "operand as x + 1j*y and take the derivatives in x and y, or use the backward pass");
    }
  }
}

class Differentiator {
 public:
  Differentiator(const Derive& derive, Graph& graph) : graph_(graph), variable_(derive.variable) {
    const NodeId one = graph.constant(1);
    seeds_[graph.input(variable_)] = derive.part == 1 ? graph.call("imaginary", {one}) : one;
    const Extent& own = graph.input_types()[variable_].extent;
    extent_ = own.only(own.long_axes());
  }

  NodeId of(NodeId root) && {
    const std::vector<bool> needed = needed_for(root, graph_);
    for (NodeId id = 0; id <= root; ++id) {
      if (needed[id] && graph_[id].reduce() != nullptr) seed(id);
    }
    return add_derivative(root, seeds_, graph_).value_or(graph_.constant(0));
  }

 private:
  // A mean, and the mean of the terms that tie for the greatest, are sums over a constant count.
  void seed(NodeId id) {
    const Node& node = graph_[id];
    Reduce sum = *node.reduce();
    if (sum.coordinates == variable_) node.place.fail("trapezoid has no derivative in its axis");
    const Accumulator accumulator = sum.reduction.accumulator;
    NodeId& terms = sum.arguments[Reduce::terms];
    NodeId counted = graph_.constant(1);
    if (accumulator == Accumulator::greatest) {
      counted = graph_.call(Operator::equal, {terms, id});
      terms = graph_.call("where", {counted, terms, graph_.constant(0)});
    }
    if (accumulator != Accumulator::running_sum) sum.reduction.accumulator = Accumulator::sum;
    sum.reduction.is_zero_if_empty = true;

    Axes spanned;
    std::optional<NodeId> derivative = of_sum(sum, graph_.constant(1), node.place, spanned);
    if (!derivative) return;
    if (accumulator == Accumulator::product)
      node.place.fail("prod has no derivative; for positive terms, write exp(sum(log(f)))");
    const Axes own = sum.reduction.axes & extent_.axes();
    if (accumulator == Accumulator::running_sum && !((own | spanned) & sum.reduction.axes).empty())
      node.place.fail("cumsum has no derivative in an operand that varies along its axis");
    Varying varying{sum, graph_.constant(1), spanned | own};
    if (accumulator == Accumulator::mean || accumulator == Accumulator::greatest) {
      terms = counted;
      varying.divisor = graph_.add({sum});
      derivative = graph_.call(Operator::divide, {*derivative, varying.divisor});
    }
    seeds_[id] = *derivative;
    varying_.emplace(id, std::move(varying));
  }

  // With a constant factor for each term. `spanned` gets the axes along which the terms' leaves
  // depend on all of the variable.
  std::optional<NodeId> of_sum(const Reduce& sum, NodeId factor, const Place& place,
                               Axes& spanned) {
    const NodeId terms = sum.arguments[Reduce::terms];
    Seeds direct = seeds_;
    std::optional<NodeId> total;
    const auto add = [&](NodeId part) {
      total = total ? graph_.call(Operator::add, {*total, part}, place) : part;
    };
    for (const NodeId leaf : graph_.leaves_of({&terms, 1})) {
      const auto found = varying_.find(leaf);
      if (found == varying_.end()) continue;
      spanned = spanned | found->second.spanned;
      if ((found->second.spanned & sum.reduction.axes).empty()) continue;
      direct.erase(leaf);
      const auto in_leaf = add_derivative(terms, {{leaf, graph_.constant(1)}}, graph_);
      if (in_leaf) add(through_leaf(sum, times(factor, *in_leaf, place), leaf, place));
    }
    if (const auto derivative = add_derivative(terms, direct, graph_))
      add(summed(sum, times(factor, *derivative, place), extent_, place));
    return total;
  }

  // `in_leaf` is the derivative of the sum's terms in that leaf.
  NodeId through_leaf(const Reduce& sum, NodeId in_leaf, NodeId leaf, const Place& place) {
    if (graph_.size() > most_nodes) place.fail("this derivative has too many parts");
    const Extent& own = graph_[leaf].type.extent;
    const Axes shared = own.long_axes() & sum.reduction.axes;
    const NodeId weight = summed(sum, in_leaf, own.only(own.long_axes()), place);
    const NodeId zero = graph_.constant(0);
    if (Varying inner = varying_.at(leaf); !(shared & inner.spanned).empty()) {
      if (inner.sum.reduction.is_in_order())
        place.fail("there is no derivative through this reduction of a cumsum");
      inner.sum.reduction.axes = inner.sum.reduction.axes | shared;
      const Extent& of_weight = graph_[weight].type.extent;
      if (!(of_weight.long_axes() & varying_.at(leaf).sum.reduction.axes).empty()) {
        place.fail(
            "this derivative would need one axis twice, since it is reduced and then brought back");
      }
      inner.sum.extent = joined_at(place, inner.sum.extent, of_weight);
      const NodeId factor = graph_.call(Operator::divide, {weight, inner.divisor}, place);
      return of_sum(inner.sum, factor, place, inner.spanned).value_or(zero);
    }
    const NodeId terms = times(weight, seeds_.at(leaf), place);
    const NodeId missing = graph_.may_be_empty(leaf) ? graph_.call("ismissing", {leaf}) : zero;
    const Reduce rest{{Accumulator::sum, shared, true},
                      joined_at(place, graph_[terms].type.extent, own),
                      {terms, graph_.constant(1), zero, missing}};
    return summed(rest, terms, extent_, place);
  }

  NodeId times(NodeId a, NodeId b, const Place& place) {
    return graph_[a].constant() == 1 ? b : graph_.call(Operator::multiply, {a, b}, place);
  }

  // The sum with other terms, and without reducing along the axes of `kept`.
  NodeId summed(Reduce sum, NodeId terms, const Extent& kept, const Place& place) {
    sum.arguments[Reduce::terms] = terms;
    sum.extent = joined_at(place, sum.extent, kept);
    sum.reduction.axes = sum.reduction.axes.without(kept.axes());
    if (!sum.reduction.axes.empty()) return graph_.add({std::move(sum), place});
    const NodeId zero = graph_.constant(0);
    if (const NodeId missing = sum.arguments[Reduce::missing]; missing != zero)
      terms = graph_.call("where", {missing, zero, terms}, place);
    const NodeId condition = sum.arguments[Reduce::condition];
    return graph_[condition].constant() == 1
               ? terms
               : graph_.call("where", {condition, terms, zero}, place);
  }

  Graph& graph_;
  std::size_t variable_;
  Extent extent_;  // along which the variable varies
  Seeds seeds_;
  std::map<NodeId, Varying> varying_;
};

}  // namespace

Graph with_derivatives(const Graph& graph) {
  Graph chained(graph.input_types(), graph.isa());
  rewrite(graph, chained, [&](NodeId id, Node node) {
    const auto* derive = node.as<Derive>();
    if (derive == nullptr) return chained.add(std::move(node));
    require_holomorphic(*graph[id].as<Derive>(), graph);
    const NodeId value = Differentiator(*derive, chained).of(derive->arguments[0]);
    if (!graph[id].type.is_complex() || chained[value].type.is_complex()) return value;
    return chained.call("complex", {value, chained.constant(0)});
  });
  Graph result(graph.input_types(), graph.isa());
  rewrite(chained, result, [&](NodeId /*id*/, Node node) {
    if (const auto* partial = node.as<Partial>()) return add_rule(*partial, node.place, result);
    return node.as<Held>() != nullptr ? node.arguments()[0] : result.add(std::move(node));
  });
  return result;
}

}  // namespace ndfn::formula
