// What the library's functions take: any view, tensor or number, with its element type erased.
#pragma once

#include "ndfn/diff.hpp"
#include "ndfn/tensor.hpp"

namespace ndfn {
namespace detail {

struct AnyView {
  template <Element T, Access A>
  explicit AnyView(const View<T, A>& view)
      : dtype(dtype_of<T>),
        base(reinterpret_cast<std::byte*>(const_cast<T*>(view.base_))),
        layout(view.layout()),
        device(view.device()) {}

  DType dtype;
  std::byte* base;  // written through only if the view allowed it
  Layout layout;
  Device device;
};

}  // namespace detail

// A number, or anything readable. It owns no elements.
class Input {
 public:
  // Throws for an integer that float64 would alter.
  template <class Number>
  requires std::is_arithmetic_v<Number> Input(Number number)
      : number_(static_cast<double>(number)) {
    if (std::integral<Number> && static_cast<long double>(number) != number_) {
      throw Error("the integer " + std::to_string(number) + " has no exact float64 value");
    }
  }
  template <ComplexElement Number>
  Input(Number number) : number_(number.real()), imaginary_(number.imag()) {}
  template <Element T, Access A>
  requires(A != Access::write) Input(const View<T, A>& view) : values_(view) {}
  template <Element T>
  Input(const Tensor<T>& tensor) : Input(tensor.view(tensor.device())) {}
  template <Inexact T, Access A>
  requires(A != Access::write) Input(const DiffView<T, A>& view) : values_(view.primal()) {
    if (const auto& gradient = view.grad_out()) gradient_.emplace(*gradient);
  }

  // Without values, it is the number, which has an imaginary part only if its type was complex.
  [[nodiscard]] const std::optional<detail::AnyView>& values() const { return values_; }
  [[nodiscard]] double number() const { return number_; }
  [[nodiscard]] std::optional<double> imaginary() const { return imaginary_; }
  [[nodiscard]] const std::optional<detail::AnyView>& gradient() const { return gradient_; }

 private:
  double number_ = 0;
  std::optional<double> imaginary_;
  std::optional<detail::AnyView> values_;
  std::optional<detail::AnyView> gradient_;
};

// Anything writable. It owns no elements.
class Output {
 public:
  template <Element T, Access A>
  requires(A != Access::read) Output(const View<T, A>& view) : values_(view) {}
  template <Element T>
  Output(Tensor<T>& tensor) : Output(tensor.view(tensor.device())) {}
  template <Inexact T, Access A>
  requires(A != Access::read) Output(const DiffView<T, A>& view) : values_(view.primal()) {
    if (const auto& gradient = view.grad_in()) gradient_.emplace(*gradient);
  }

  [[nodiscard]] const detail::AnyView& values() const { return values_; }
  [[nodiscard]] const std::optional<detail::AnyView>& gradient() const { return gradient_; }

 private:
  detail::AnyView values_;
  std::optional<detail::AnyView> gradient_;
};

}  // namespace ndfn
