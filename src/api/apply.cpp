// The forward and backward passes.
#include <algorithm>

#include "api/call.hpp"

namespace ndfn {

using api::AnyView;

Summary apply(const Formula& formula, const std::vector<Input>& inputs, const Output& output,
              const Options& options) {
  return apply_list(formula, inputs, {output}, options);
}

Summary apply_list(const Formula& formula, const std::vector<Input>& inputs,
                   const std::vector<Output>& outputs, const Options& options) {
  std::vector<AnyView> views;
  for (const Output& output : outputs) {
    api::require_distinct_elements(output.values());
    views.push_back(output.values());
  }
  // A tile is read before it is written, so an input of a plain formula may be the very output.
  const auto is_unsafe = [&](const AnyView& view) {
    return std::ranges::any_of(views, [&](const AnyView& to) {
      return api::overlap(view, to) && !(formula.state().is_plain() && api::coincide(view, to));
    });
  };
  const engine::Counts counts = api::Call(formula, inputs, options, views, is_unsafe).apply();
  return {counts.elements, counts.masked, counts.new_nan, counts.new_inf, counts.careful};
}

void backward(const Formula& formula, const std::vector<Input>& inputs, const Output& output,
              const Options& options) {
  api::Call call(formula, inputs, options, {&output.values(), 1}, [&](const AnyView& view) {
    return std::any_of(inputs.begin(), inputs.end(), [&](const Input& input) {
      const auto& gradient = input.gradient();
      return gradient && api::overlap(view, *gradient);
    });
  });
  const auto& upstream = output.gradient();
  if (!upstream) return;
  const std::size_t weights = call.add_companion("grad_in", *upstream);

  // Every derivative is found before any gradient changes.
  std::vector<std::pair<job::Computation, AnyView>> passes;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto& gradient = inputs[i].gradient();
    if (!gradient) continue;
    api::require_distinct_elements(*gradient);
    call.require_same_device("grad_out", *gradient);
    passes.emplace_back(call.gradient(i, weights), *gradient);
  }
  for (const auto& [pass, gradient] : passes) call.add_to(pass, gradient);
}

}  // namespace ndfn
