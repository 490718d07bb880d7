#include "job/plan/hoist.hpp"

#include <map>

#include "engine/run.hpp"
#include "job/operands/spool.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

using formula::NodeId;
using formula::NodeIds;

// A bit for each axis of the result along which a node varies.
using Axes = std::uint32_t;
static_assert(max_rank <= 32);

Axes varying_axes(const Layout& layout) {
  Axes axes = 0;
  for (std::size_t axis = 0; axis < layout.shape.size(); ++axis) {
    if (layout.shape[axis] > 1 && layout.strides[axis] != 0) axes |= Axes{1} << axis;
  }
  return axes;
}

class Hoister {
 public:
  Hoister(formula::Graph& graph, std::vector<engine::Input>& inputs, const Dims& shape,
          const engine::Settings& settings)
      : graph_(graph), inputs_(inputs), shape_(shape), settings_(settings), axes_(graph.size()) {
    for (NodeId id = 0; id < graph.size(); ++id) {
      if (const auto& input = graph[id].input)
        axes_[id] = varying_axes(inputs[*input].source->storage().layout);
      for (const NodeId argument : graph[id].arguments) axes_[id] |= axes_[argument];
    }
  }

  // The roots are to be computed along these axes.
  void hoist_under(const NodeIds& roots, Axes axes) {
    for (auto& [fewer, calls] : choose(roots, axes)) {
      // An earlier group may have needed some of them.
      std::erase_if(calls, [this](NodeId id) { return !graph_[id].is_call(); });
      if (calls.empty()) continue;
      hoist_under(calls, fewer);
      compute(calls, shape_along(fewer));
    }
  }

  Hoisted hoisted;

 private:
  // The outermost calls that vary along fewer axes and fit in memory, grouped by their axes.
  std::map<Axes, NodeIds> choose(const NodeIds& roots, Axes axes) {
    std::map<Axes, NodeIds> groups;
    std::vector<bool> needed(graph_.size());
    for (const NodeId root : roots) needed[root] = true;
    for (NodeId id = graph_.size(); id-- > 0;) {
      if (!needed[id] || !graph_[id].is_call()) continue;
      const std::int64_t bytes = io::RawArray{DType::float64, shape_along(axes_[id])}.bytes();
      if (axes_[id] != axes && bytes <= settings_.memory / 2 - hoisted.bytes) {
        hoisted.bytes += bytes;
        groups[axes_[id]].push_back(id);
      } else {
        for (const NodeId argument : graph_[id].arguments) needed[argument] = true;
      }
    }
    return groups;
  }

  void compute(const NodeIds& calls, const Dims& shape) {
    engine::Task task{shape, {}, formula::compile(graph_, calls), {}};
    Indices part;
    for (const std::int64_t length : shape) part.emplace_back(Slice{0, length});
    for (std::size_t& index : task.program.inputs) {
      task.inputs.push_back({inputs_[index].label, sliced_source(inputs_[index].source, part)});
      index = task.inputs.size() - 1;
    }
    std::vector<Scratch> arrays;
    while (arrays.size() < calls.size()) {
      task.outputs.push_back(
          {"", arrays.emplace_back(Scratch::in_memory({DType::float64, shape})).sink.get(), {}});
    }
    try {
      hoisted.careful += engine::run(task, settings_).careful;
    } catch (const Error&) {
      return;  // The element at fault may be masked. If it is not, the main pass will say so.
    }
    for (std::size_t i = 0; i < calls.size(); ++i) {
      graph_.edit(calls[i]).input = inputs_.size();
      inputs_.push_back({"", broadcast_source(arrays[i].source, shape_)});
    }
    hoisted.values += std::ssize(calls);
  }

  [[nodiscard]] Dims shape_along(Axes axes) const {
    Dims shape = shape_;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      if ((axes >> axis & 1) == 0) shape[axis] = 1;
    }
    return shape;
  }

  formula::Graph& graph_;
  std::vector<engine::Input>& inputs_;
  const Dims& shape_;
  const engine::Settings& settings_;
  std::vector<Axes> axes_;
};

}  // namespace

Hoisted hoist(formula::Graph& graph, const NodeIds& roots, std::vector<engine::Input>& inputs,
              const Dims& shape, const engine::Settings& settings) {
  Hoister hoister(graph, inputs, shape, settings);
  hoister.hoist_under(roots, varying_axes(Layout::contiguous(shape)));
  return hoister.hoisted;
}

}  // namespace ndfn::job
