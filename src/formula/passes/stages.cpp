#include "formula/passes/stages.hpp"

#include <algorithm>
#include <tuple>

#include "formula/passes/rewrite.hpp"
#include "math/lanes/lanes.hpp"
#include "tensor/missing.hpp"

namespace ndfn::formula {
namespace {

// A NaN with the mark's bits may also come from an operand that has no missing elements, such as a
// file that was filled from one that has. `coalesce` makes that an ordinary NaN.
NodeId add_marked_terms(Graph& graph, NodeId reduction) {
  NodeId terms = graph[reduction].arguments()[Reduce::terms];
  const NodeId missing = graph[reduction].arguments()[Reduce::missing];
  const bool is_marked =
      graph[missing].calls({"ismissing"}) && graph[missing].arguments()[0] == terms;
  if (is_marked || !graph.may_skip(reduction)) return terms;
  if (graph[terms].type.kind >= Kind::real)
    terms = graph.call("coalesce", {terms, graph.constant(math::not_a_number)});
  if (graph[missing].constant() == 0) return terms;
  return graph.call("where", {missing, graph.constant(missing_mark<double>), terms});
}

}  // namespace

std::vector<NodeIds> reductions_by_stage(const Graph& graph, std::span<const NodeId> roots) {
  // The sinks of one pass have one shape, and all or none take their terms in order.
  using Key = std::tuple<int, Extent, Axes, Axes, bool, NodeId>;
  std::map<Key, NodeIds> groups;
  const std::vector<bool> reached = graph.reached_from(roots);
  for (NodeId id = 0; id < graph.size(); ++id) {
    const Reduce* reduce = graph[id].reduce();
    if (!reached[id] || reduce == nullptr) continue;
    const Reduction& how = reduce->reduction;
    groups[{graph[id].type.depth, reduce->extent, how.axes, how.dropped_axes(), how.is_in_order(),
            reduce->arguments[Reduce::condition]}]
        .push_back(id);
  }
  std::vector<NodeIds> stages;
  stages.reserve(groups.size());
  for (auto& [key, group] : groups) stages.push_back(std::move(group));
  return stages;
}

Roots add_terms(Graph& graph, const NodeIds& group) {
  Roots roots;
  for (const NodeId id : group) roots.values.push_back(add_marked_terms(graph, id));
  const std::span<const NodeId> first = graph[group[0]].arguments();
  if (graph[first[Reduce::condition]].constant() == 1) return roots;
  // A term that is missing counts as that, even if it is masked too.
  roots.mask = first[Reduce::condition];
  const NodeId missing = first[Reduce::missing];
  const auto is_missing_alike = [&](NodeId id) {
    return graph[id].arguments()[Reduce::missing] == missing;
  };
  if (graph[missing].constant() != 0 && std::ranges::all_of(group, is_missing_alike))
    roots.mask = graph.call(Operator::logical_or, {*roots.mask, missing});
  return roots;
}

Graph stage_graph(const Graph& graph, const Roots& roots,
                  const std::map<NodeId, std::size_t>& indices, std::vector<Type> input_types) {
  Graph stage(std::move(input_types), graph.isa());
  rewrite(graph, roots, Reach::stage, stage, [&](NodeId id, Node node) {
    return node.reduce() != nullptr ? stage.input(indices.at(id)) : stage.add(std::move(node));
  });
  return stage;
}

}  // namespace ndfn::formula
