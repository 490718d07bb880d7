#include "engine/device_interpreter.hpp"

#include <algorithm>
#include <cstring>

namespace ndfn::engine {

DeviceInterpreter::DeviceInterpreter(const formula::Program& program, Device device,
                                     std::size_t largest_block)
    : program_(program),
      largest_block_(largest_block),
      tests_marks_(std::ranges::any_of(
          program.steps,
          [](const formula::Step& step) { return step.function->name == "ismissing"; })),
      inputs_(program.inputs.size()),
      outputs_(program.results.size()),
      results_(program.results.size()),
      machine_(device, largest_block) {}

void DeviceInterpreter::run(std::span<Column> columns, const Block& block) {
  device::select({machine_.stream().queue().ordinal});  // OpenMP may have replaced the thread.
  const auto count = static_cast<std::uint32_t>(block.count);
  std::vector<device::Column> inputs;
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    inputs.push_back(
        upload(columns[program_.inputs[i].input], program_.inputs[i].part, block, inputs_[i]));
  }
  const auto results = machine_.run(program_, inputs, device::Column::of(1), count, 1);
  for (std::size_t i = 0; i < results.size(); ++i)
    results_[i] = download(results[i], count, outputs_[i]);
  machine_.stream().wait();
}

device::Column DeviceInterpreter::upload(Column& column, std::size_t part, const Block& block,
                                         Passage& passage) const {
  if (column.is_uniform()) return device::Column::of(*column.values({0, 1}, part));
  // A GPU need not keep a NaN's bits as it widens a float32.
  const bool as_stored =
      device::Column::takes(column.dtype()) && !(tests_marks_ && column.dtype() == DType::float32);
  const DType dtype = as_stored ? column.dtype() : DType::float64;
  const std::size_t bytes = block.count * size_of(dtype);
  std::byte* on_host = passage.on_host.reserve(largest_block_ * size_of(dtype));
  std::byte* on_device = passage.on_device.reserve(largest_block_ * size_of(dtype));
  std::memcpy(
      on_host,
      as_stored ? static_cast<const void*>(column.stored(block)) : column.values(block, part),
      bytes);
  machine_.stream().copy(on_device, on_host, bytes);
  return {on_device, dtype};
}

const double* DeviceInterpreter::download(device::Column result, std::uint32_t count,
                                          Passage& passage) const {
  if (result.data == nullptr || result.dtype != DType::float64) {  // It is a number or an input.
    auto* doubles = passage.on_device.reserve<double>(largest_block_);
    device::driver().launchers().to_double(machine_.stream().queue(), count, {result, doubles});
    result = {doubles};
  }
  auto* on_host = passage.on_host.reserve<double>(largest_block_);
  machine_.stream().copy(on_host, static_cast<const double*>(result.data), count);
  return on_host;
}

}  // namespace ndfn::engine
