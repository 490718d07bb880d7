// A recipe and its operands, for one call of the library.
#pragma once

#include "api/formula_state.hpp"
#include "api/on_device.hpp"
#include "formula/passes/reductions.hpp"

namespace ndfn::api {

class Call {
 public:
  // An array for which `is_unsafe` holds could change before it is read, and is copied. The
  // outputs give the device, and the shape of a formula that is plain.
  Call(const Formula& formula, const std::vector<Input>& inputs, const Options& options,
       std::span<const AnyView> outputs, std::function<bool(const AnyView&)> is_unsafe);

  // Returns its number among the operands. It must fit the first output.
  std::size_t add_companion(const std::string& name, const AnyView& view);

  // The forward pass.
  [[nodiscard]] engine::Counts apply() const;

  // A backward pass. Both indices are of operands.
  [[nodiscard]] job::Computation gradient(std::size_t variable, std::size_t upstream) const;
  void add_to(const job::Computation& pass, const AnyView& gradient) const;

  void require_same_device(const std::string& name, const AnyView& view) const;

 private:
  // Whether the arrays stay on their GPU, and do not pass through the host.
  [[nodiscard]] bool is_resident() const { return !device_.is_cpu() && is_plain_; }
  std::size_t add(job::Operand operand, const std::optional<AnyView>& view);
  [[nodiscard]] job::Recipe typed() const;

  job::Recipe recipe_;
  bool is_plain_;
  std::vector<AnyView> outputs_;
  Device device_;
  engine::Settings settings_;
  std::function<bool(const AnyView&)> is_unsafe_;
  std::vector<job::Operand> operands_;
  formula::AxisNames names_;
  std::optional<std::size_t> mask_;
  std::vector<AnyView> on_host_;                          // the operands that are arrays there
  std::vector<std::variant<double, AnyView>> on_device_;  // each operand, if they are resident
  DeviceScratch copies_;
};

}  // namespace ndfn::api
