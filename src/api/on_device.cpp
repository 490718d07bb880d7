#include "api/on_device.hpp"

#include "device/resident.hpp"
#include "engine/run.hpp"
#include "tensor/convert.hpp"
#include "tensor/sinks.hpp"

namespace ndfn::api {
namespace {

device::Array array_of(const AnyView& view) {
  return {view.dtype, view.base, view.layout};
}

}  // namespace

AnyView DeviceScratch::zeros(Device device, const Dims& shape, DType dtype) {
  const auto count = static_cast<std::size_t>(element_count(shape)) * part_count(dtype);
  device::select(device);
  auto* values = memory_.emplace_back().reserve<double>(count);
  if (count > 0) device::driver().zero(nullptr, values, count * sizeof(double));
  device::driver().wait(nullptr);
  AnyView view(ReadWriteView<double>(values, Layout::contiguous(shape), device));
  view.dtype = dtype;
  return view;
}

AnyView part_of(AnyView view, std::size_t part) {
  const device::Array parts = array_of(view).part(part);
  view.dtype = parts.dtype;
  view.layout = parts.layout;
  return view;
}

AnyView DeviceScratch::copy_of(const AnyView& view) {
  device::select(view.device);
  return copied(view, view.device,
                [this](std::size_t bytes) { return memory_.emplace_back().reserve(bytes); });
}

engine::Counts run_on_device(const job::Computation& computation,
                             std::span<const std::variant<double, AnyView>> inputs,
                             std::optional<std::size_t> mask, const AnyView& output, int threads) {
  device::ResidentTask task{output.device,        {},   computation.program(),
                            computation.causes(), mask, array_of(output)};
  for (const auto& input : inputs) {
    if (const AnyView* view = std::get_if<AnyView>(&input)) {
      task.inputs.emplace_back(array_of(*view));
    } else {
      task.inputs.emplace_back(std::get<double>(input));
    }
  }
  const auto [tally, careful] = device::run(task, threads);
  engine::Counts counts;
  counts.elements = element_count(output.layout.shape);
  counts.masked = static_cast<std::int64_t>(tally.masked);
  counts.new_nan = static_cast<std::int64_t>(tally.new_nan);
  counts.new_inf = static_cast<std::int64_t>(tally.new_inf);
  counts.careful = careful;
  return counts;
}

void add_on_device(const AnyView& terms, const AnyView& to) {
  formula::Graph graph;
  const formula::NodeId sum = graph.call(formula::Operator::add, {graph.input(0), graph.input(1)});
  device::run({to.device,
               {array_of(to), array_of(terms)},
               formula::compile(graph, {&sum, 1}),
               {},
               {},
               array_of(to)},
              1);
}

AnyView summed(const AnyView& terms, const Dims& shape, DeviceScratch& scratch,
               const engine::Settings& settings) {
  if (terms.layout.shape == shape) return terms;
  std::vector<double> sums(static_cast<std::size_t>(element_count(shape)));
  const Dims& all = terms.layout.shape;
  const auto sink = memory_sink(DType::float64, reinterpret_cast<std::byte*>(sums.data()),
                                Layout::contiguous(Extent(shape).spread(all.size())));
  const formula::Program identity{{{0}}, {}, 1, {}, {0}};
  const formula::Reduction sum{formula::Accumulator::sum, Axes::broadcast_between(shape, all), true,
                               false};
  const engine::Output output{.label = "", .sink = sink.get(), .causes = {}, .reduction = sum};
  engine::run({all, {{"", host_source(terms)}}, identity, {output}}, settings);
  const AnyView result = scratch.zeros(terms.device, shape);
  device::copy_now(result.device, result.base, sums.data(), sums.size() * sizeof(double));
  return result;
}

}  // namespace ndfn::api
