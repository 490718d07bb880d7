// The stage that computes a job's outputs, and those that it needs before and after it.
#pragma once

#include "job/log.hpp"
#include "job/plan/stages.hpp"
#include "job/plan/temporary.hpp"
#include "tensor/axis_map.hpp"

namespace ndfn::job {

struct MainPass {
  std::shared_ptr<const formula::Graph> graph;  // folded, and in parts
  Dims shape;
  std::vector<engine::Input> inputs{};  // not yet broadcast to that shape
  std::optional<std::size_t> fill{};
  // With several ranks, only the root rank's have sinks.
  std::vector<engine::Output> outputs{};
  std::vector<TemporaryPtr> temporaries{};  // whose sinks those are, and which the pass creates
  Order order_of_terms = Order::c;
  std::optional<AxisMap>
      output_axes{};     // from those of the shape to the sinks' own, if they differ
  bool is_copy = false;  // whether it only stores reduced values, whose terms have been counted

  void fill_with(double number);
};

// In order: copies of pipes and of small operands, hoisted values, copies of the operands that the
// tiles would read wastefully, the pass itself, and copies of the results that took a detour. With
// several ranks, all call it. The sinks and the log must outlive the stages.
void plan_stages(MainPass pass, engine::Settings settings, const Log& log, Stages& stages);

}  // namespace ndfn::job
