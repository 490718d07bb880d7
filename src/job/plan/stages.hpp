// A job as a list of stages, which are all planned before any is run.
#pragma once

#include "engine/task.hpp"

namespace ndfn::job {

// Each stage is one pass over an array. Planning one reads no element and creates nothing.
class Stages {
 public:
  // `run` owns the temporaries that it uses, so each is freed after the last stage that holds it.
  void add(std::string description, std::function<engine::Counts()> run);

  // A line for each, such as "stage 1: copy x.npy to memory (80 bytes)".
  [[nodiscard]] std::vector<std::string> lines() const;

  // Runs them in order, and adds up their counts.
  engine::Counts run() &&;

 private:
  struct Stage {
    std::string description;
    std::function<engine::Counts()> run;
  };

  std::vector<Stage> stages_;
};

}  // namespace ndfn::job
