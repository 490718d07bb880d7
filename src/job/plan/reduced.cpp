#include "job/plan/reduced.hpp"

#include <fmt/core.h>

#include "engine/ranks/ranks.hpp"
#include "engine/tiles/tiling.hpp"
#include "tensor/copy.hpp"
#include "tensor/missing.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

constexpr std::int64_t elements_in_a_message = 1 << 18;

// That of the largest input, which then needs no transposing.
Order order_of_terms(std::span<const engine::Input> inputs) {
  const Source* largest = nullptr;
  for (const engine::Input& input : inputs) {
    if (largest == nullptr ||
        element_count(input.source->shape()) > element_count(largest->shape()))
      largest = input.source.get();
  }
  return largest != nullptr ? stored_order(*largest) : Order::c;
}

void copy_from_root(Temporary& value, engine::Ranks& ranks) {
  Sink& sink = value.sink();
  const Storage whole{
      .layout = Layout::contiguous(value.shape(), sink.order()), .chunks = {}, .sequential = true};
  const engine::Tiling pieces(whole, sink.order(), {},
                              {elements_in_a_message, elements_in_a_message});
  if (!ranks.is_root()) value.create();
  Buffer buffer;
  for (std::int64_t i = 0; i < pieces.tile_count(); ++i) {
    const Box box = pieces.box(i);
    MessageReader piece =
        ranks.from_root(ranks.is_root() ? sink.pack(box, value.read(box, buffer).data) : Message{});
    if (!ranks.is_root()) sink.write_packed(box, piece);
  }
}

}  // namespace

void ReducedValues::plan(const Pass& pass, const formula::NodeIds& reductions,
                         std::span<const engine::Input> operands, const Log& log, Stages& stages) {
  const Extent& terms = pass.extent();
  engine::Ranks* const ranks = settings_.ranks;
  const bool is_root = ranks == nullptr || ranks->is_root();
  MainPass main = pass.main_pass(operands, inputs_);
  main.order_of_terms = order_of_terms(main.inputs);
  if (pass.has_mask()) main.fill_with(missing_mark<double>);
  std::vector<TemporaryPtr> values;
  for (const formula::NodeId id : reductions) {
    const Extent& extent = graph_[id].type.extent;
    // It has the terms' axes, with length 1 along those that are dropped.
    const Extent own(extent.spread(terms.axes().reach()), terms.axes());
    const DType dtype = graph_[id].type.is_complex() ? DType::complex128 : DType::float64;
    const TemporaryPtr& value =
        values.emplace_back(temporary_for({dtype, own.shape(), main.order_of_terms}));
    formula::Reduction reduction = graph_[id].reduce()->reduction;
    reduction.axes = terms.among_own(reduction.axes);
    reduction.skips_marks = graph_.may_skip(id);
    main.outputs.push_back(
        pass.output(values.size() - 1, value->description(), is_root ? &value->sink() : nullptr));
    main.outputs.back().reduction = reduction;
    inputs_[id] = {"a reduced value",
                   mapped_source(value, own.map_to(Axes::last(extent.axes().reach())))};
  }
  if (is_root) main.temporaries = values;

  // Terms that are taken in order are not shared out.
  engine::Settings settings = settings_;
  if (graph_[reductions[0]].reduce()->reduction.is_in_order()) settings.ranks = nullptr;
  if (is_root || settings.ranks != nullptr) plan_stages(std::move(main), settings, log, stages);
  if (ranks == nullptr) return;
  stages.add("copy the reduced values to all ranks", [values, ranks] {
    for (const TemporaryPtr& value : values) copy_from_root(*value, *ranks);
    return engine::Counts{};
  });
}

TemporaryPtr ReducedValues::temporary_for(const io::RawArray& array) {
  if (array.bytes() > room_) return Temporary::anywhere(array);
  room_ -= array.bytes();
  settings_.memory -= array.bytes();
  return Temporary::in_memory(array);
}

}  // namespace ndfn::job
