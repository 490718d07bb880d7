#include "device/machine.hpp"

#include <algorithm>
#include <bit>

#include "formula/stretches.hpp"
#include "math/runtime/block_evaluator.hpp"

namespace ndfn::device {
namespace {

constexpr std::size_t register_bytes = 256 << 20;
constexpr std::uint32_t fewest_declined = 1 << 12;
constexpr std::uint32_t declined_at_a_time = 1 << 16;

}  // namespace

std::size_t largest_run(std::size_t registers) {
  return std::max<std::size_t>(register_bytes / sizeof(double) / (registers + 1), 1);
}

std::size_t temporary_count(const formula::Program& program, bool has_output) {
  if (has_output && program.steps.size() == 1) return 0;
  return program.register_count - program.inputs.size() - program.constants.size();
}

bool ends_in_one_step(const formula::Program& program) {
  if (program.steps.empty() || program.results.size() != 1) return false;
  return program.steps.back().results == program.results &&
         std::holds_alternative<formula::Step>(formula::launches_of(program).back());
}

std::vector<Column> Machine::run(const formula::Program& program, std::span<const Column> inputs,
                                 const Column& mask, std::uint32_t count, int threads,
                                 const std::optional<Target>& output) {
  std::vector<Column> registers(inputs.begin(), inputs.end());
  for (const double constant : program.constants) registers.push_back(Column::of(constant));
  const std::size_t fixed = registers.size();
  const std::size_t room = std::max<std::size_t>(capacity_, count);
  auto* temporaries =
      registers_.reserve<double>(temporary_count(program, output.has_value()) * room);
  const auto temporary = [&](formula::Register r) { return temporaries + (r - fixed) * count; };
  while (registers.size() < program.register_count)
    registers.push_back({temporary(registers.size())});

  auto* declined = declined_.reserve<std::uint32_t>(room + 1);
  const std::vector<formula::Launch> launches = formula::launches_of(program);
  for (const formula::Launch& launch : launches) {
    if (const auto* fused = std::get_if<formula::FusedSteps>(&launch)) {
      StretchWork work{fused->stretch, {}, {}, mask};
      for (std::size_t i = 0; i < fused->inputs.size(); ++i)
        work.inputs[i] = registers[fused->inputs[i]];
      for (std::size_t i = 0; i < fused->outputs.size(); ++i)
        work.outputs[i] = temporary(fused->outputs[i]);
      driver().launchers().stretch(stream_.queue(), count, work);
      continue;
    }
    const auto& call = std::get<formula::Step>(launch);
    const math::Function& function = *call.function;
    Target to =
        output && &launch == &launches.back() ? *output : Target{temporary(call.results[0])};
    if (call.results.size() > 1) to.imaginary = temporary(call.results[1]);
    Step step{{}, mask, to, declined + 1, declined};
    for (std::size_t a = 0; a < function.arity(); ++a)
      step.arguments[a] = registers[call.arguments[a]];
    if (function.has_careful_path()) stream_.zero(step.declined_count);
    driver().launchers().step_of(function)(stream_.queue(), count, call.grade, step);
    if (function.has_careful_path()) finish_declined(function, step, threads);
  }
  std::vector<Column> results;
  for (const formula::Register r : program.results) results.push_back(registers[r]);
  return results;
}

// Only those elements cross to the host.
void Machine::finish_declined(const math::Function& function, const Step& step, int threads) {
  auto* host_count = host_count_.reserve<std::uint32_t>(1);
  stream_.copy(host_count, step.declined_count, 1);
  stream_.wait();
  const std::uint32_t all = *host_count;
  const auto arity = static_cast<std::uint32_t>(function.arity());
  for (std::uint32_t first = 0; first < all; first += declined_at_a_time) {
    const std::uint32_t count = std::min(declined_at_a_time, all - first);
    // The count differs from run to run, so the buffers grow in few steps.
    const std::size_t room = std::bit_ceil(std::max(count, fewest_declined));
    auto* values = values_.reserve<double>(math::max_arity * room);
    auto* arguments = host_values_.reserve<double>((math::max_arity + 2) * room);
    double* results = arguments + arity * count;
    Step part = step;
    part.declined += first;
    driver().launchers().list_declined(stream_.queue(), count, {part, arity, values});
    stream_.copy(arguments, values, arity * count);
    stream_.wait();
#pragma omp parallel for num_threads(threads) schedule(dynamic, 256) if (count > 256)
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::complex<double> value = math::careful_value(function, arguments + arity * i);
      results[2 * i] = value.real();
      results[2 * i + 1] = value.imag();
    }
    stream_.copy(values, results, 2 * count);
    driver().launchers().place_declined(stream_.queue(), count, {part, values});
  }
  careful_count_ += all;
}

}  // namespace ndfn::device
