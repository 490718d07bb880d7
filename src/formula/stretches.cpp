#include "formula/stretches.hpp"

#include <algorithm>
#include <set>

namespace ndfn::formula {
namespace {

using math::From;
using math::Instruction;
using math::Stretch;

bool is_cheap(const Step& step) {
  return step.function->operation.has_value();
}

std::span<const Register> arguments_of(const Step& step) {
  return {step.arguments.data(), step.function->arity()};
}

bool is_arithmetic(const Step& step) {
  return step.function->operation.value() < Instruction::arithmetic_operations;
}

// Where a step's result is read.
struct Readers {
  std::size_t last = 0;   // the index of a step, or the number of steps for a result of the program
  std::size_t count = 0;  // of the arguments that it is
};

// For each step, the readers of its first result.
std::vector<Readers> readers_of(const Program& program) {
  std::vector<Readers> readers(program.steps.size());
  std::vector<std::optional<std::size_t>> writers(program.register_count);
  for (std::size_t s = 0; s < program.steps.size(); ++s) {
    for (const Register r : arguments_of(program.steps[s])) {
      if (const auto writer = writers[r]) readers[*writer] = {s, readers[*writer].count + 1};
    }
    for (const Register r : program.steps[s].results) writers[r] = s;
  }
  for (const Register r : program.results) {
    if (const auto writer = writers[r]) readers[*writer].last = program.steps.size();
  }
  return readers;
}

// The end of the longest stretch from `first` on, and its inputs.
std::size_t end_of_stretch(const Program& program, std::size_t first,
                           std::vector<Register>& inputs) {
  std::set<Register> written;
  std::size_t end = first;
  for (; end < program.steps.size() && is_cheap(program.steps[end]); ++end) {
    if (end - first == Stretch::max_steps || written.size() == Stretch::max_values ||
        inputs.size() + Instruction::max_arity > Stretch::max_inputs)
      break;
    for (const Register r : arguments_of(program.steps[end])) {
      if (!written.contains(r) && std::ranges::count(inputs, r) == 0) inputs.push_back(r);
    }
    written.insert(program.steps[end].results[0]);
  }
  return end;
}

// Writes the instructions for the steps from `first` to `end`.
class Assembler {
 public:
  Assembler(const Program& program, std::span<const Readers> readers, std::vector<Register> inputs)
      : program_(program), readers_(readers) {
    for (const Register r : inputs) places_.emplace(r, places_.size());
    fused_.stretch.input_count = static_cast<std::uint8_t>(inputs.size());
    fused_.inputs = std::move(inputs);
  }

  FusedSteps assemble(std::size_t first, std::size_t end) && {
    for (std::size_t s = first; s < end; ++s) {
      add_operation(program_.steps[s]);
      if (s + 1 < end) keep_for_later(s, end);
      if (readers_[s].last < end) continue;
      append({Instruction::put_out, {static_cast<math::Place>(fused_.outputs.size())}});
      fused_.outputs.push_back(program_.steps[s].results[0]);
    }
    return std::move(fused_);
  }

 private:
  void add_operation(const Step& step) {
    const std::span<const Register> arguments = arguments_of(step);
    Instruction::Form form{};
    Instruction instruction{};
    for (std::size_t a = 0; a < arguments.size(); ++a) {
      const Register r = arguments[a];
      const auto takes = [&](From from) { return std::ranges::count(form, from) > 0; };
      if (r == accumulator_ && !takes(From::accumulator)) {
        form[a] = From::accumulator;
      } else if (r == held_) {
        form[a] = From::held;
        held_.reset();
      } else {
        if (is_constant(r) && is_arithmetic(step) && !takes(From::number)) form[a] = From::number;
        instruction.places[a] = places_.at(r);
      }
    }
    std::size_t code = step.function->operation.value() * Instruction::form_count;
    while (Instruction::form(code % Instruction::form_count) != form) ++code;
    instruction.code = static_cast<std::uint8_t>(code);
    append(instruction);
    accumulator_ = step.results[0];
  }

  void keep_for_later(std::size_t s, std::size_t end) {
    const auto [last, count] = readers_[s];
    const Register out = program_.steps[s].results[0];
    if (count == 0 || (count == 1 && last == s + 1)) return;
    if (count == 1 && last < end && !held_ && waits_for_next(out, last)) {
      held_ = out;
      return append({Instruction::hold, {}});
    }
    const auto own = own_places_.emplace(out, fused_.inputs.size() + own_places_.size()).first;
    append({Instruction::set_aside, {places_[out] = own->second}});
  }

  // Whether the reader joins this register with the result of the step before it.
  [[nodiscard]] bool waits_for_next(Register r, std::size_t reader) const {
    const Step& step = program_.steps[reader];
    return is_arithmetic(step) && step.arguments[0] == r &&
           step.arguments[1] == program_.steps[reader - 1].results[0];
  }

  [[nodiscard]] bool is_constant(Register r) const {
    return r >= program_.inputs.size() && r < program_.inputs.size() + program_.constants.size();
  }

  void append(Instruction instruction) {
    fused_.stretch.instructions[fused_.stretch.length++] = instruction;
  }

  const Program& program_;
  std::span<const Readers> readers_;
  FusedSteps fused_;
  std::optional<Register> accumulator_;
  std::optional<Register> held_;
  std::map<Register, math::Place> places_;      // where each register's value is now
  std::map<Register, math::Place> own_places_;  // where it goes when it is set aside
};

}  // namespace

std::vector<Launch> launches_of(const Program& program) {
  const std::vector<Readers> readers = readers_of(program);
  std::vector<Launch> launches;
  for (std::size_t s = 0; s < program.steps.size();) {
    std::vector<Register> inputs;
    const std::size_t end = end_of_stretch(program, s, inputs);
    if (end < s + 2) {
      launches.emplace_back(program.steps[s++]);
      continue;
    }
    launches.emplace_back(Assembler(program, readers, std::move(inputs)).assemble(s, end));
    s = end;
  }
  return launches;
}

}  // namespace ndfn::formula
