#include "engine/interpreter.hpp"

#include "engine/device_interpreter.hpp"
#include "math/block_evaluator.hpp"

namespace ndfn::engine {
namespace {

class HostInterpreter final : public Interpreter {
 public:
  HostInterpreter(const formula::Program& program, math::Target target, std::size_t largest_block)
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

  void run(std::span<Column> columns, const Block& block) override {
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

  [[nodiscard]] const double* result(std::size_t index) const override {
    return registers_[program_.results[index]];
  }

  [[nodiscard]] std::int64_t careful_count() const override { return evaluator_.careful_count(); }

 private:
  const formula::Program& program_;
  math::BlockEvaluator evaluator_;
  std::vector<math::BlockBuffer> buffers_;  // of the registers that are not inputs
  std::vector<const double*> registers_;
};

}  // namespace

std::unique_ptr<Interpreter> make_interpreter(const formula::Program& program,
                                              const Settings& settings, std::size_t largest_block) {
  if (!settings.device.is_cpu())
    return std::make_unique<DeviceInterpreter>(program, settings.device);
  return std::make_unique<HostInterpreter>(program, settings.target, largest_block);
}

}  // namespace ndfn::engine
