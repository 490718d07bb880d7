// The stage that computes a job's outputs, and those that it needs before and after it.
#pragma once

#include "job/log.hpp"
#include "job/plan/stages.hpp"
#include "tensor/axis_map.hpp"

namespace ndfn::job {

struct MainPass {
  std::shared_ptr<const formula::Graph> graph;  // folded
  Dims shape;
  std::vector<engine::Input> inputs;  // not yet broadcast to that shape
  std::optional<std::size_t> fill;
  // With several ranks, only the root rank's have sinks.
  std::vector<engine::Output> outputs;
  Dims output_shape;
  std::optional<AxisMap> output_axes;  // from those of that shape to the sinks' own, if they differ
};

// In order: copies of pipes and of small operands, hoisted values, copies of the operands that the
// tiles would read wastefully, the pass itself, and copies of the results that took a detour. With
// several ranks, all call it. The sinks and the log must outlive the stages.
Stages plan_stages(MainPass pass, engine::Settings settings, const Log& log);

}  // namespace ndfn::job
