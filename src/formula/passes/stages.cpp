#include "formula/passes/stages.hpp"

#include <tuple>

#include "formula/passes/rewrite.hpp"
#include "tensor/missing.hpp"

namespace ndfn::formula {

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
  for (const NodeId id : group) {
    const NodeId terms = graph[id].arguments()[Reduce::terms];
    const NodeId missing = graph[id].arguments()[Reduce::missing];
    const bool is_marked =
        graph[missing].constant() == 0 ||
        (graph[missing].calls({"ismissing"}) && graph[missing].arguments()[0] == terms);
    roots.values.push_back(
        is_marked ? terms
                  : graph.call("where", {missing, graph.constant(missing_mark<double>), terms}));
  }
  const NodeId condition = graph[group[0]].arguments()[Reduce::condition];
  if (graph[condition].constant() != 1) roots.mask = condition;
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
