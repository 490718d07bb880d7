// The stages that reduce, and the temporaries in which they leave their values for later ones.
#pragma once

#include "job/plan/pass.hpp"
#include "job/plan/temporary.hpp"

namespace ndfn::job {

// Values are held in memory for as long as they fit in half of what is allowed, and otherwise in
// temporary files. With several ranks, each gets a copy of them.
class ReducedValues {
 public:
  ReducedValues(const formula::Graph& graph, engine::Settings settings)
      : graph_(graph), settings_(std::move(settings)), room_(settings_.memory / 2) {}

  // The pass gives the terms of these reductions.
  void plan(const Pass& pass, const formula::NodeIds& reductions,
            std::span<const engine::Input> operands, const Log& log, Stages& stages);

  // For each reduction that has been planned. Its axes are where the operands have them.
  [[nodiscard]] const std::map<formula::NodeId, engine::Input>& inputs() const { return inputs_; }
  // With the memory that they leave.
  [[nodiscard]] const engine::Settings& settings() const { return settings_; }

 private:
  TemporaryPtr temporary_for(const io::RawArray& array);

  const formula::Graph& graph_;
  engine::Settings settings_;
  std::int64_t room_;
  std::map<formula::NodeId, engine::Input> inputs_;
};

}  // namespace ndfn::job
