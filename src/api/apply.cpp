// The forward and backward passes.
#include <fmt/core.h>

#include <algorithm>

#include "api/formula_state.hpp"
#include "api/on_device.hpp"
#include "job/plan/gradient.hpp"
#include "job/plan/plan.hpp"
#include "job/plan/typing.hpp"
#include "tensor/sinks.hpp"
#include "tensor/sources.hpp"

namespace ndfn {
namespace {

using api::AnyView;

// A recipe and its operands, for one call of the library.
class Call {
 public:
  // An array for which `is_unsafe` holds could change before it is read, and is copied.
  Call(const Formula& formula, const std::vector<Input>& inputs, const Options& options,
       const AnyView& output, std::function<bool(const AnyView&)> is_unsafe)
      : Call(formula, output, api::settings_for(options.threads), std::move(is_unsafe)) {
    const std::vector<std::string>& names = formula.state().names;
    if (inputs.size() != names.size()) {
      throw Error(
          fmt::format("the formula has {} inputs, and {} were given", names.size(), inputs.size()));
    }
    for (std::size_t i = 0; i < names.size(); ++i)
      add(api::operand_of(names[i], inputs[i]), inputs[i].values());
    if (const auto& mask = options.mask) {
      mask_ = add(api::operand_of("the mask", *mask), mask->values());
      recipe_.graph.roots.mask = recipe_.graph.input(*mask_);
    }
  }

  std::size_t add(job::Operand operand, const std::optional<AnyView>& view) {
    job::require_fit(operand, shape_);
    if (view) require_same_device(operand.name, *view);
    if (device_.is_cpu()) {
      if (view) on_host_.push_back(*view);
      if (view && is_unsafe_(*view)) operand.source = load_source(*operand.source);
    } else if (view) {
      on_device_.emplace_back(is_unsafe_(*view) ? copies_.copy_of(*view) : *view);
    } else {
      on_device_.emplace_back(operand.number.value());
    }
    operands_.push_back(std::move(operand));
    return operands_.size() - 1;
  }

  [[nodiscard]] job::Computation computation(DType stored) const {
    return {
        job::typed(recipe_, operands_, settings_.isa), operands_, shape_, {&stored, 1}, settings_};
  }

  // Both indices are of operands.
  [[nodiscard]] job::Computation backward_pass(std::size_t variable, std::size_t upstream) const {
    job::Recipe recipe = job::typed(recipe_, operands_, settings_.isa);
    recipe.variable = variable;
    return {job::as_gradient(std::move(recipe), upstream, operands_, shape_), operands_, shape_,
            std::array{DType::float64}, settings_};
  }

  void require_same_device(const std::string& name, const AnyView& view) const {
    if (view.device == device_) return;
    throw Error(fmt::format("{} is on {}, and the output on {}; take views on one device", name,
                            to_string(view.device), to_string(device_)));
  }

  [[nodiscard]] engine::Counts run(const job::Computation& work, const AnyView& to) const {
    if (!device_.is_cpu())
      return api::run_on_device(work, on_device_, mask_, to, settings_.threads);
    const auto is_apart = [&](const AnyView& view) { return !api::overlap(view, to); };
    const auto sink =
        memory_sink(to.dtype, to.base, to.layout, std::ranges::all_of(on_host_, is_apart));
    return work.run({{"the output", sink.get()}}, {});
  }

  // Adds the sums of a backward pass to the gradient.
  void add_to(const job::Computation& pass, const AnyView& gradient) const {
    if (device_.is_cpu()) {
      const auto sink = adding_sink(gradient.dtype, gradient.base, gradient.layout);
      pass.run({{"grad_out", sink.get()}}, {});
      return;
    }
    api::DeviceScratch arrays;
    const AnyView terms = arrays.zeros(device_, shape_);
    std::ignore = run(pass, terms);
    static const Formula sum("a + b", {"a", "b"});
    Call call(sum, gradient, settings_, [](const AnyView& /*view*/) { return false; });
    for (const AnyView& view :
         {gradient, api::summed(terms, gradient.layout.shape, arrays, settings_)})
      call.add(api::operand_of("grad_out", view), view);
    std::ignore = call.run(call.computation(gradient.dtype), gradient);
  }

 private:
  // Without operands so far.
  Call(const Formula& formula, const AnyView& output, engine::Settings settings,
       std::function<bool(const AnyView&)> is_unsafe)
      : recipe_(formula.state().recipe),
        shape_(output.layout.shape),
        device_(output.device),
        settings_(std::move(settings)),
        is_unsafe_(std::move(is_unsafe)) {}

  job::Recipe recipe_;
  Dims shape_;
  Device device_;
  engine::Settings settings_;
  std::function<bool(const AnyView&)> is_unsafe_;
  std::vector<job::Operand> operands_;
  std::optional<std::size_t> mask_;
  std::vector<AnyView> on_host_;                          // the operands that are arrays there
  std::vector<std::variant<double, AnyView>> on_device_;  // each operand, for a call there
  api::DeviceScratch copies_;
};

}  // namespace

Summary apply(const Formula& formula, const std::vector<Input>& inputs, const Output& output,
              const Options& options) {
  const AnyView& to = output.values();
  api::require_distinct_elements(to);
  // A tile is read before it is written, so an input may be the very output.
  const Call call(formula, inputs, options, to, [&](const AnyView& view) {
    return api::overlap(view, to) && !api::coincide(view, to);
  });
  const engine::Counts counts = call.run(call.computation(to.dtype), to);
  return {counts.elements, counts.masked, counts.new_nan, counts.new_inf, counts.careful};
}

void backward(const Formula& formula, const std::vector<Input>& inputs, const Output& output,
              const Options& options) {
  formula.state().require_no_derivative();
  Call call(formula, inputs, options, output.values(), [&](const AnyView& view) {
    return std::any_of(inputs.begin(), inputs.end(), [&](const Input& input) {
      const auto& gradient = input.gradient();
      return gradient && api::overlap(view, *gradient);
    });
  });
  const auto& upstream = output.gradient();
  if (!upstream) return;
  const std::size_t weights = call.add(api::operand_of("grad_in", *upstream), upstream);

  // Every derivative is found before any gradient changes.
  std::vector<std::pair<job::Computation, AnyView>> passes;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto& gradient = inputs[i].gradient();
    if (!gradient) continue;
    api::require_distinct_elements(*gradient);
    call.require_same_device("grad_out", *gradient);
    passes.emplace_back(call.backward_pass(i, weights), *gradient);
  }
  for (const auto& [pass, gradient] : passes) call.add_to(pass, gradient);
}

}  // namespace ndfn
