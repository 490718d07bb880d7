#include "device/resident.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "device/machine.hpp"
#include "tensor/convert.hpp"
#include "tensor/copy.hpp"

namespace ndfn::device {
namespace {

// A thread keeps one for each device, since allocating there takes longer than most runs.
struct Workspace {
  explicit Workspace(Device device) : machine(device) {}

  Memory gathered;
  Memory causes;
  Memory tally;
  Memory host_causes{Side::pinned_host};
  Memory host_tally{Side::pinned_host};
  Machine machine;
};

class ResidentRun {
 public:
  ResidentRun(const ResidentTask& task, Workspace& space)
      : task_(task),
        space_(space),
        stream_(space.machine.stream()),
        order_(order_of(task.output.layout).value_or(Order::c)),
        tally_(space.tally.reserve<Tally>(1)),
        writes_directly_(ends_in_one_step(task.program) && is_column(task.output) &&
                         is_floating(task.output.dtype)) {}

  ResidentCounts run(int threads) {
    const std::int64_t elements = element_count(task_.output.layout.shape);
    const auto most = static_cast<std::int64_t>(
        largest_run(temporary_count(task_.program, writes_directly_) + gathered_count()));
    const std::int64_t careful_before = space_.machine.careful_count();
    auto* tally = space_.host_tally.reserve<Tally>(1);
    stream_.zero(tally_);
    for (first_ = 0; first_ < elements; first_ += most) {
      count_ = static_cast<std::uint32_t>(std::min(most, elements - first_));
      queue_part(threads);
      stream_.copy(tally, tally_, 1);
      stream_.wait();
      if (tally->inexact > 0) throw Error("an integer input has no exact float64 value");
      if (tally->misfits > 0)
        throw Error(fmt::format("a value does not fit {}", name_of(task_.output.dtype)));
    }
    return {*tally, space_.machine.careful_count() - careful_before};
  }

 private:
  // In the output's order, and with one axis if that is enough.
  [[nodiscard]] Strided strided(const Array& array) const {
    Layout layout = array.layout.broadcast_to(task_.output.layout.shape);
    if (order_ == Order::f) layout = layout.transpose();
    void* origin = array.base + layout.offset * static_cast<std::int64_t>(size_of(array.dtype));
    if (layout.is_contiguous(Order::c)) layout = Layout::contiguous({element_count(layout.shape)});
    return {origin, array.dtype, layout.shape, layout.strides, first_};
  }

  // Of an array whose elements are consecutive.
  static void* first_of(const Strided& array) {
    return static_cast<std::byte*>(array.origin) + array.first * size_of(array.dtype);
  }

  // Whether steps can read it where it lies.
  [[nodiscard]] bool is_column(const Array& array) const {
    return Column::takes(array.dtype) && strided(array).strides == Dims{1};
  }

  [[nodiscard]] std::size_t gathered_count() const {
    std::size_t count = 0;
    for (const auto& input : task_.inputs) {
      const Array* array = std::get_if<Array>(&input);
      if (array != nullptr && !is_column(*array)) count += part_count(array->dtype);
    }
    return count;
  }

  // Each part of each cause.
  [[nodiscard]] std::vector<formula::Load> cause_parts() const {
    std::vector<formula::Load> parts;
    for (const std::size_t cause : task_.causes) {
      parts.push_back({cause});
      const Array* array = std::get_if<Array>(&task_.inputs[cause]);
      if (array != nullptr && is_complex(array->dtype)) parts.push_back({cause, 1});
    }
    return parts;
  }

  Column column_of(formula::Load load, const Column& mask, Tally* tally) {
    const Array* array = std::get_if<Array>(&task_.inputs[load.input]);
    if (array == nullptr) return Column::of(std::get<double>(task_.inputs[load.input]));
    const Strided from = strided(array->part(load.part));
    if (is_column(*array)) return {first_of(from), from.dtype};
    double* out = std::exchange(next_gathered_, next_gathered_ + count_);
    driver().launchers().gather(stream_.queue(), count_, {from, mask, out, tally});
    return {out};
  }

  void queue_part(int threads) {
    next_gathered_ = space_.gathered.reserve<double>(gathered_count() * count_);
    const Column all = Column::of(1);
    const Column mask = task_.mask ? column_of({*task_.mask}, all, nullptr) : all;
    std::map<std::pair<std::size_t, std::size_t>, Column> columns;
    const auto column = [&](formula::Load load) {
      const auto [found, is_new] = columns.try_emplace({load.input, load.part});
      if (is_new) found->second = column_of(load, mask, tally_);
      return found->second;
    };
    const std::vector<formula::Load> parts = cause_parts();
    const std::size_t cause_count = parts.size();
    auto* host_causes = space_.host_causes.reserve<Column>(cause_count);
    auto* causes = space_.causes.reserve<Column>(cause_count);
    std::transform(parts.begin(), parts.end(), host_causes, column);
    stream_.copy(causes, host_causes, cause_count);

    std::vector<Column> inputs;
    for (const formula::Load input : task_.program.inputs) inputs.push_back(column(input));
    const Counting counting{tally_, causes, static_cast<std::uint32_t>(cause_count)};
    const Strided output = strided(task_.output);
    if (writes_directly_) {
      const Target target{first_of(output), output.dtype == DType::float32, counting};
      space_.machine.run(task_.program, inputs, mask, count_, threads, target);
      return;
    }
    const auto results = space_.machine.run(task_.program, inputs, mask, count_, threads);
    driver().launchers().store(stream_.queue(), count_,
                               {results.at(0), mask, output, counting, results.back()});
  }

  const ResidentTask& task_;
  Workspace& space_;
  const Stream& stream_;
  Order order_;
  Tally* tally_;

  // The part in progress.
  std::int64_t first_ = 0;
  std::uint32_t count_ = 0;
  double* next_gathered_ = nullptr;

  bool writes_directly_;  // whether the last step stores the result, which spares a pass over it
};

}  // namespace

Array Array::part(std::size_t index) const {
  if (!is_complex(dtype)) return *this;
  Layout of_parts = layout;
  of_parts.offset = 2 * layout.offset + static_cast<std::int64_t>(index);
  for (std::int64_t& stride : of_parts.strides) stride *= 2;
  return {part_type(dtype), base, of_parts};
}

ResidentCounts run(const ResidentTask& task, int threads) {
  thread_local std::map<int, Workspace> workspaces;
  select(task.device);
  if (element_count(task.output.layout.shape) == 0) return {};
  const auto space = workspaces.try_emplace(task.device.ordinal, task.device).first;
  try {
    return ResidentRun(task, space->second).run(threads);
  } catch (...) {
    workspaces.erase(space);  // That waits for what is queued, which uses the caller's memory.
    throw;
  }
}

}  // namespace ndfn::device
