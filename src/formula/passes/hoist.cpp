#include "formula/passes/hoist.hpp"

#include <algorithm>

#include "formula/passes/rewrite.hpp"

namespace ndfn::formula {
namespace {

class HoistChooser {
 public:
  HoistChooser(const Graph& graph, const Dims& shape, std::int64_t most_bytes)
      : graph_(graph), shape_(shape), most_bytes_(most_bytes), is_hoisted_(graph.size()) {}

  // The roots are to be computed along these axes.
  void choose_under(const NodeIds& roots, Axes axes) {
    for (auto& [fewer, calls] : outermost(roots, axes)) {
      // An earlier group may have needed some of them.
      std::erase_if(calls, [this](NodeId id) -> bool { return is_hoisted_[id]; });
      if (calls.empty()) continue;
      choose_under(calls, fewer);
      for (const NodeId id : calls) is_hoisted_[id] = true;
      hoists.groups.push_back({calls, fewer.part_of(shape_)});
    }
  }

  Hoists hoists;

 private:
  // The outermost calls that vary along fewer axes and fit in memory, grouped by their axes.
  std::map<Axes, NodeIds> outermost(const NodeIds& roots, Axes axes) {
    std::map<Axes, NodeIds> groups;
    std::vector<bool> needed(graph_.size());
    for (const NodeId root : roots) needed[root] = true;
    for (NodeId id = graph_.size(); id-- > 0;) {
      const Node& node = graph_[id];
      if (!needed[id] || !node.is_call() || is_hoisted_[id]) continue;
      const std::int64_t bytes =
          element_count(node.type.axes.part_of(shape_)) * std::int64_t{sizeof(double)};
      if (node.type.axes != axes && bytes <= most_bytes_ - hoists.bytes) {
        hoists.bytes += bytes;
        groups[node.type.axes].push_back(id);
      } else {
        for (const NodeId argument : node.arguments()) needed[argument] = true;
      }
    }
    return groups;
  }

  const Graph& graph_;
  const Dims& shape_;
  std::int64_t most_bytes_;
  std::vector<bool> is_hoisted_;
};

}  // namespace

Hoists choose_hoists(const Graph& graph, const Dims& shape, std::int64_t most_bytes) {
  NodeIds roots = graph.roots.values;
  if (graph.roots.mask) roots.push_back(*graph.roots.mask);
  HoistChooser chooser(graph, shape, most_bytes);
  chooser.choose_under(roots, Axes::varying_in(Layout::contiguous(shape)));
  return std::move(chooser.hoists);
}

Graph with_held_as_inputs(const Graph& graph, const HeldNodes& held) {
  std::vector<Type> inputs = graph.input_types();
  for (const auto& [id, index] : held) {
    inputs.resize(std::max(inputs.size(), index + 1));
    inputs[index] = graph[id].type;
  }
  Graph result(std::move(inputs), graph.isa());
  rewrite(graph, result, [&](NodeId id, Node node) {
    const auto found = held.find(id);
    return found != held.end() ? result.input(found->second) : result.add(std::move(node));
  });
  return result;
}

}  // namespace ndfn::formula
