#include "engine/interpreter.hpp"

namespace ndfn::engine {

Interpreter::Interpreter(const formula::Program& program, math::Target target,
                         std::size_t largest_block)
    : program_(program),
      evaluator_(target, largest_block),
      buffers_(program.register_count),
      registers_(program.register_count) {
  for (std::size_t r = program.inputs.size(), c = 0; r < program.register_count; ++r, ++c) {
    buffers_[r].assign(math::padded(largest_block),
                       c < program.constants.size() ? program.constants[c] : 0);
    registers_[r] = buffers_[r].data();
  }
}

void Interpreter::run(std::span<Column> columns, const Block& block) {
  for (std::size_t r = 0; r < program_.inputs.size(); ++r) {
    registers_[r] = columns[program_.inputs[r]].values(block);
  }
  for (const formula::Step& step : program_.steps) {
    math::BlockArguments arguments{};
    for (std::size_t a = 0; a < step.function->arguments.size(); ++a) {
      arguments[a] = registers_[step.arguments[a]];
    }
    evaluator_.evaluate(*step.function, step.grade, arguments, buffers_[step.result].data(),
                        block.count);
  }
}

}  // namespace ndfn::engine
