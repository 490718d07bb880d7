#include "engine/interpreter.hpp"

#include <algorithm>

#include "engine/device_interpreter.hpp"
#include "formula/stretches.hpp"
#include "math/runtime/block_evaluator.hpp"

namespace ndfn::engine {
namespace {

class HostInterpreter final : public Interpreter {
 public:
  HostInterpreter(const formula::Program& program, math::Isa isa, std::size_t largest_block)
      : program_(program),
        launches_(formula::launches_of(program)),
        run_stretch_(math::stretch_kernel()[static_cast<std::size_t>(isa)]().stretches),
        evaluator_(isa, largest_block),
        buffers_(program.register_count),
        registers_(program.register_count) {
    for (std::size_t r = program.inputs.size(), c = 0; r < program.register_count; ++r, ++c) {
      const bool is_constant = c < program.constants.size();
      // Kernels repeat a constant themselves, but a result is read as a whole block.
      const bool is_block = !is_constant || std::ranges::count(program.results, r) > 0;
      buffers_[r].assign(math::padded(is_block ? largest_block : 1),
                         is_constant ? program.constants[c] : 0);
      registers_[r] =
          is_constant ? math::BlockInput::repeating(buffers_[r].data()) : buffers_[r].data();
    }
  }

  void run(std::span<Column> columns, const Block& block) override {
    load(columns, block);
    for (const formula::Launch& launch : launches_) run_launch(launch, block);
    for (const formula::Register r : program_.results) {
      if (r >= program_.inputs.size()) continue;
      registers_[r] = columns[program_.inputs[r].input].values(block, program_.inputs[r].part);
    }
  }

  // A program's only result is one of its last launch.
  bool run_into(std::span<Column> columns, const Block& block, math::BlockOutput place) override {
    if (program_.steps.empty() || program_.steps.back().results.size() > 1) return false;
    load(columns, block);
    for (const formula::Launch& launch : launches_)
      run_launch(launch, block, &launch == &launches_.back() ? std::optional(place) : std::nullopt);
    return true;
  }

  [[nodiscard]] const double* result(std::size_t index) const override {
    return static_cast<const double*>(registers_[program_.results[index]].data);
  }

  [[nodiscard]] std::int64_t careful_count() const override { return evaluator_.careful_count(); }

 private:
  void load(std::span<Column> columns, const Block& block) {
    for (std::size_t r = 0; r < program_.inputs.size(); ++r)
      registers_[r] = columns[program_.inputs[r].input].operand(block, program_.inputs[r].part);
  }

  void run_launch(const formula::Launch& launch, const Block& block,
                  std::optional<math::BlockOutput> place = {}) {
    std::visit([&](const auto& steps) { run_steps(steps, block, place); }, launch);
  }

  void run_steps(const formula::FusedSteps& fused, const Block& block,
                 std::optional<math::BlockOutput> place) {
    stretch_inputs_.clear();
    stretch_outputs_.clear();
    for (const formula::Register r : fused.inputs) stretch_inputs_.push_back(registers_[r]);
    for (const formula::Register r : fused.outputs)
      stretch_outputs_.push_back(place.value_or(buffers_[r].data()));
    run_stretch_(fused.stretch, stretch_inputs_.data(), stretch_outputs_.data(), block.count);
  }

  void run_steps(const formula::Step& step, const Block& block,
                 std::optional<math::BlockOutput> place) {
    math::BlockArguments arguments{};
    for (std::size_t a = 0; a < arguments.size(); ++a) arguments[a] = registers_[step.arguments[a]];
    const math::BlockOutput own(
        buffers_[step.results[0]].data(),
        step.results.size() > 1 ? buffers_[step.results[1]].data() : nullptr);
    evaluator_.evaluate(*step.function, step.grade, arguments, place.value_or(own), block.count);
  }

  const formula::Program& program_;
  std::vector<formula::Launch> launches_;
  math::CompiledKernel::Stretches* run_stretch_;
  std::vector<math::BlockInput> stretch_inputs_;
  std::vector<math::BlockOutput> stretch_outputs_;
  math::BlockEvaluator evaluator_;
  std::vector<math::BlockBuffer> buffers_;  // of the registers that are not inputs
  std::vector<math::BlockInput> registers_;
};

}  // namespace

bool is_plain_arithmetic(const formula::Program& program, math::Isa isa) {
  return std::ranges::all_of(program.steps, [isa](const formula::Step& step) {
    const auto compiled = step.function->kernel[static_cast<std::size_t>(isa)];
    return compiled != nullptr && compiled().total != nullptr;
  });
}

std::unique_ptr<Interpreter> make_interpreter(const formula::Program& program,
                                              const Settings& settings, std::size_t largest_block) {
  if (!settings.device.is_cpu())
    return std::make_unique<DeviceInterpreter>(program, settings.device, largest_block);
  return std::make_unique<HostInterpreter>(program, settings.isa, largest_block);
}

}  // namespace ndfn::engine
