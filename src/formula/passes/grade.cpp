#include "formula/passes/grade.hpp"

#include <algorithm>

namespace ndfn::formula {
namespace {

NodeId with_float32_accuracy(Graph& graph, NodeId id) {
  Call call = *graph[id].call();
  // What another call gives is seldom a float32 number, so an f32 region would run in vain.
  const bool takes_call = std::any_of(call.arguments.begin(), call.arguments.end(),
                                      [&](NodeId argument) { return graph[argument].is_call(); });
  call.grade = takes_call ? math::Grade::single : math::Grade::f32;
  const NodeId graded = graph.add({std::move(call), graph[id].place});
  if (const auto origin = graph.origins.find(id); origin != graph.origins.end())
    graph.origins.emplace(graded, origin->second);
  return graded;
}

}  // namespace

Graph with_float32_kernels(Graph graph, std::span<const DType> stored) {
  NodeIds& values = graph.roots.values;
  const std::vector<bool> reached = graph.reached_from(values);
  std::vector<bool> is_read(graph.size());
  for (NodeId id = 0; id < graph.size(); ++id) {
    for (const NodeId argument : graph[id].arguments())
      is_read[argument] = is_read[argument] || reached[id];
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (stored[i] == DType::float32 && !is_read[values[i]] && graph[values[i]].is_call())
      values[i] = with_float32_accuracy(graph, values[i]);
  }
  return graph;
}

}  // namespace ndfn::formula
