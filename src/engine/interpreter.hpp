// Runs a program on blocks. One for each thread.
#pragma once

#include <span>

#include "formula/program.hpp"
#include "math/block_evaluator.hpp"

namespace ndfn::engine {

class Interpreter {
 public:
  Interpreter(const formula::Program& program, math::Target target, std::size_t largest_block)
      : program_(&program),
        evaluator_(target, largest_block),
        temporaries_(program.register_count, math::BlockBuffer()),
        registers_(program.register_count) {
    for (std::size_t r = program.input_count; r < program.register_count; ++r) {
      temporaries_[r].resize(math::padded(largest_block));
      registers_[r] = temporaries_[r].data();
    }
  }

  // The result, valid until the next call.
  const double* run(std::span<const double* const> inputs, std::size_t count) {
    std::copy(inputs.begin(), inputs.end(), registers_.begin());
    for (const formula::Step& step : program_->steps) {
      math::BlockArguments arguments{};
      for (std::size_t a = 0; a < step.function->arguments.size(); ++a) {
        arguments[a] = registers_[step.arguments[a]];
      }
      double* result = temporaries_[step.result].data();
      evaluator_.evaluate(*step.function, step.grade, arguments, result, count);
    }
    return registers_[program_->result];
  }

  [[nodiscard]] std::int64_t careful_count() const { return evaluator_.careful_count(); }

 private:
  const formula::Program* program_;
  math::BlockEvaluator evaluator_;
  std::vector<math::BlockBuffer> temporaries_;
  std::vector<const double*> registers_;
};

}  // namespace ndfn::engine
