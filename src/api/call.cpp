#include "api/call.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "job/operands/declared_axes.hpp"
#include "job/operands/widths.hpp"
#include "job/plan/gradient.hpp"
#include "job/plan/plan.hpp"
#include "job/plan/typing.hpp"
#include "tensor/convert.hpp"
#include "tensor/sinks.hpp"
#include "tensor/sources.hpp"

namespace ndfn::api {
namespace {

DType sum_type_for(DType gradient) {
  return is_complex(gradient) ? DType::complex128 : DType::float64;
}

}  // namespace

Call::Call(const Formula& formula, const std::vector<Input>& inputs, const Options& options,
           std::span<const AnyView> outputs, std::function<bool(const AnyView&)> is_unsafe)
    : recipe_(formula.state().recipe),
      is_plain_(formula.state().is_plain()),
      outputs_(outputs.begin(), outputs.end()),
      settings_(settings_for(options.threads)),
      is_unsafe_(std::move(is_unsafe)) {
  const std::vector<job::Declaration>& declared = formula.state().inputs;
  const auto require_count = [](std::string_view noun, std::size_t wanted, std::size_t given) {
    if (given != wanted)
      throw Error(fmt::format("the formula has {} {}, and {} were given", wanted, noun, given));
  };
  require_count("inputs", declared.size(), inputs.size());
  require_count("results", recipe_.graph.roots.values.size(), outputs.size());
  device_ = outputs[0].device;
  for (const AnyView& output : outputs) require_same_device("an output", output);
  if (!is_resident()) settings_.device = device_;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    job::Operand operand = operand_of(declared[i].name, inputs[i]);
    operand.axis_names = declared[i].axes;
    operand.is_axis = declared[i].is_axis;
    add(std::move(operand), inputs[i].values());
  }
  if (const auto& mask = options.mask) {
    mask_ = add(operand_of("the mask", *mask), mask->values());
    recipe_.graph.roots.mask = recipe_.graph.input(*mask_);
    recipe_.companions = {*mask_};
  }
  if (is_plain_) return;
  const job::Frame frame = job::match_named_axes(recipe_, operands_, {});
  names_ = job::names_for_reductions(recipe_, frame, operands_);
}

std::size_t Call::add(job::Operand operand, const std::optional<AnyView>& view) {
  if (is_plain_) job::require_fit(operand, Extent(outputs_[0].layout.shape));
  if (view) require_same_device(operand.name, *view);
  if (is_resident()) {
    // A program has its numbers folded in, so a complex one need only show whether it is finite.
    view ? on_device_.emplace_back(is_unsafe_(*view) ? copies_.copy_of(*view) : *view)
         : on_device_.emplace_back(
               operand.number.value_or(std::abs(operand.complex_number.value_or(0))));
  } else if (view && !device_.is_cpu()) {
    operand.source = host_source(*view);
  } else if (view) {
    on_host_.push_back(*view);
    if (is_unsafe_(*view)) operand.source = load_source(*operand.source);
  }
  job::name_axes(operand);
  operands_.push_back(std::move(operand));
  return operands_.size() - 1;
}

std::size_t Call::add_companion(const std::string& name, const AnyView& view) {
  const std::size_t index = add(operand_of(name, view), view);
  if (!is_plain_) job::place_on_result(operands_[index], typed().extents[0]);
  return index;
}

job::Recipe Call::typed() const {
  if (is_plain_) return job::typed_for(outputs_[0].layout.shape, recipe_, operands_, settings_.isa);
  job::Recipe recipe = job::typed(recipe_, operands_, settings_.isa, names_);
  for (std::size_t i = 0; i < outputs_.size(); ++i) {
    if (recipe.extents[i].shape() == outputs_[i].layout.shape) continue;
    throw Error(fmt::format("a result has the shape {}, and its output {}",
                            to_string(recipe.extents[i].shape()),
                            to_string(outputs_[i].layout.shape)));
  }
  return recipe;
}

void Call::require_same_device(const std::string& name, const AnyView& view) const {
  if (view.device == device_) return;
  throw Error(fmt::format("{} is on {}, and the output on {}; take views on one device", name,
                          to_string(view.device), to_string(device_)));
}

engine::Counts Call::apply() const {
  std::vector<DType> stored;
  for (const AnyView& output : outputs_) stored.push_back(output.dtype);
  const job::Computation work(typed(), operands_, stored, settings_);
  if (is_resident()) return run_on_device(work, on_device_, mask_, outputs_[0], settings_.threads);
  std::deque<HostCopy> copies;
  std::vector<std::unique_ptr<Sink>> sinks;
  std::vector<job::Output> planned;
  for (const AnyView& output : outputs_) {
    const AnyView& to = copies.emplace_back(output).view();
    const auto is_apart = [&](const AnyView& view) { return !overlap(view, to); };
    sinks.push_back(
        memory_sink(to.dtype, to.base, to.layout, std::ranges::all_of(on_host_, is_apart)));
    planned.push_back({"the output", sinks.back().get()});
  }
  const engine::Counts counts = work.run(planned, {});
  for (const HostCopy& copy : copies) copy.write_back();
  return counts;
}

job::Computation Call::gradient(std::size_t variable, std::size_t upstream) const {
  const DType dtype = sum_type_for(operands_[variable].source->dtype());
  return {is_resident() ? job::as_weighted_derivative(typed(), variable, upstream)
                        : job::as_gradient(typed(), variable, upstream, operands_),
          operands_, std::array{dtype}, settings_};
}

void Call::add_to(const job::Computation& pass, const AnyView& gradient) const {
  if (!is_resident()) {
    const HostCopy copy(gradient);
    const auto sink = adding_sink(gradient.dtype, copy.view().base, copy.view().layout);
    pass.run({{"grad_out", sink.get()}}, {});
    return copy.write_back();
  }
  DeviceScratch arrays;
  const AnyView terms =
      arrays.zeros(device_, outputs_[0].layout.shape, sum_type_for(gradient.dtype));
  run_on_device(pass, on_device_, mask_, terms, settings_.threads);
  for (std::size_t part = 0; part < part_count(gradient.dtype); ++part) {
    add_on_device(summed(part_of(terms, part), gradient.layout.shape, arrays, settings_),
                  part_of(gradient, part));
  }
}

}  // namespace ndfn::api
