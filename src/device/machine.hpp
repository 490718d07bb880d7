// Runs programs on a device, a launch for each stretch and for each other step. One for
// each thread.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "device/resources.hpp"
#include "formula/program.hpp"

namespace ndfn::device {

// The most elements of one run that keeps the program's registers within bounds.
std::size_t largest_run(std::size_t registers);

// How many of the program's registers take memory, if its result goes to an output or not.
std::size_t temporary_count(const formula::Program& program, bool has_output);

// Whether the program's last launch is a step that gives its only result, and nothing else.
bool ends_in_one_step(const formula::Program& program);

class Machine {
 public:
  // Its buffers are made for runs of `usual_count` elements, and grow only for longer ones.
  explicit Machine(Device device, std::size_t usual_count = 0)
      : capacity_(usual_count), stream_(device) {}

  [[nodiscard]] const Stream& stream() const { return stream_; }

  // `inputs` are the program's own. What a kernel declines is finished on `threads` of the host.
  // The results are queued, and valid until the next run, which must not be larger unless the
  // stream has been waited for. A program that `ends_in_one_step` may be given an `output`, to
  // which its result then goes in place of a register.
  std::vector<Column> run(const formula::Program& program, std::span<const Column> inputs,
                          const Column& mask, std::uint32_t count, int threads,
                          const std::optional<Target>& output = {});

  // Elements that the host has finished so far.
  [[nodiscard]] std::int64_t careful_count() const { return careful_count_; }

 private:
  void finish_declined(const math::Function& function, const Step& step, int threads);

  std::size_t capacity_;  // in elements
  Memory registers_;
  Memory declined_;
  Memory values_;
  Memory host_count_{Side::pinned_host};
  Memory host_values_{Side::pinned_host};
  Stream stream_;
  std::int64_t careful_count_ = 0;
};

}  // namespace ndfn::device
