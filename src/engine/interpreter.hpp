// Runs a program on blocks. One for each thread.
#pragma once

#include "engine/column.hpp"
#include "formula/program.hpp"
#include "math/block_evaluator.hpp"

namespace ndfn::engine {

class Interpreter {
 public:
  Interpreter(const formula::Program& program, math::Target target, std::size_t largest_block);

  // `columns` are those of all the task's inputs.
  void run(std::span<Column> columns, const Block& block);

  // Valid until the next run.
  [[nodiscard]] const double* result(std::size_t index) const {
    return registers_[program_.results[index]];
  }

  [[nodiscard]] std::int64_t careful_count() const { return evaluator_.careful_count(); }

 private:
  const formula::Program& program_;
  math::BlockEvaluator evaluator_;
  std::vector<math::BlockBuffer> buffers_;  // of the registers that are not inputs
  std::vector<const double*> registers_;
};

}  // namespace ndfn::engine
