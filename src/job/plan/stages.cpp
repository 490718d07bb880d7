#include "job/plan/stages.hpp"

#include <fmt/core.h>

#include <utility>

namespace ndfn::job {

void Stages::add(std::string description, std::function<engine::Counts()> run) {
  stages_.push_back({std::move(description), std::move(run)});
}

std::vector<std::string> Stages::lines() const {
  std::vector<std::string> lines;
  for (const Stage& stage : stages_)
    lines.push_back(fmt::format("stage {}: {}", lines.size() + 1, stage.description));
  return lines;
}

engine::Counts Stages::run() && {
  engine::Counts counts;
  for (Stage& stage : stages_) counts += std::exchange(stage.run, nullptr)();
  return counts;
}

}  // namespace ndfn::job
