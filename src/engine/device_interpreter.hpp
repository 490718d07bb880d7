// Runs a program on a GPU. Each thread has one, with a stream of its own, so that one thread's
// copies overlap the others' kernels.
#pragma once

#include "device/machine.hpp"
#include "engine/interpreter.hpp"

namespace ndfn::engine {

class DeviceInterpreter final : public Interpreter {
 public:
  DeviceInterpreter(const formula::Program& program, Device device, std::size_t largest_block);

  void run(std::span<Column> columns, const Block& block) override;
  [[nodiscard]] const double* result(std::size_t index) const override { return results_[index]; }
  [[nodiscard]] std::int64_t careful_count() const override { return machine_.careful_count(); }

 private:
  // Where an array crosses.
  struct Passage {
    device::Memory on_host{device::Side::pinned_host};
    device::Memory on_device;
  };

  device::Column upload(Column& column, std::size_t part, const Block& block,
                        Passage& passage) const;
  const double* download(device::Column result, std::uint32_t count, Passage& passage) const;

  const formula::Program& program_;
  std::size_t largest_block_;  // for which every buffer is made, so that none has to grow
  bool tests_marks_;           // whether a step looks for the bits of a missing element
  std::vector<Passage> inputs_;
  std::vector<Passage> outputs_;
  std::vector<const double*> results_;
  device::Machine machine_;
};

}  // namespace ndfn::engine
