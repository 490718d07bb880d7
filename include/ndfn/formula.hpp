// Applying functions and formulas to views, forwards and backwards.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ndfn/arguments.hpp"

namespace ndfn {

// Parsed once. It never changes, so threads may share it.
class Formula {
 public:
  // `names` are those of its inputs, in the order in which they will be given. "n:" puts an input
  // on an axis of its own, and "t:time,lat" names an input's axes.
  Formula(std::string_view text, const std::vector<std::string>& names);

  // One call of the function with this name, whose inputs are its arguments.
  Formula(const char* function) : Formula(std::string_view(function)) {}
  explicit Formula(std::string_view function);

  // The derivative in one input, as `deriv` gives it. There are first and second derivatives.
  [[nodiscard]] Formula derivative(std::string_view name) const;

  struct State;
  [[nodiscard]] const State& state() const { return *state_; }

 private:
  std::shared_ptr<const State> state_;
};

struct Options {
  std::optional<Input> mask{};  // elements where it is 0 or NaN are left out, and left untouched
  int threads = 0;              // 0 for OpenMP's count, within a cgroup's CPU quota
};

struct Summary {
  std::int64_t elements = 0;
  std::int64_t masked = 0;
  std::int64_t new_nan = 0;  // from finite inputs
  std::int64_t new_inf = 0;
  std::int64_t careful = 0;  // calls that took the slow scalar path, which runs on the host
};

// The forward pass. The inputs and the mask broadcast to the output's shape, and may overlap it.
// If a value does not fit an integer output, this throws with the output partly written. It runs
// on the output's device, where all the arrays must be, and returns when it is done.
Summary apply(const Formula& formula, const std::vector<Input>& inputs, const Output& output,
              const Options& options = {});

// The same for a formula that ends in a list, with an output for each result. With a list, a
// reduction or named axes, each output must have its result's shape.
Summary apply_list(const Formula& formula, const std::vector<Input>& inputs,
                   const std::vector<Output>& outputs, const Options& options = {});

// The backward pass, with the forward pass's arguments. To each input's grad_out it adds the
// output's grad_in times the derivative, summed over the axes along which that input is broadcast.
void backward(const Formula& formula, const std::vector<Input>& inputs, const Output& output,
              const Options& options = {});

}  // namespace ndfn
