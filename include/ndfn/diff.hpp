// Differentiable views: values, with storage for the gradients of a backward pass.
#pragma once

#include <optional>

#include "ndfn/error.hpp"
#include "ndfn/view.hpp"

namespace ndfn {

// What is read in the forward pass adds to its `grad_out` in the backward pass, and what is written
// supplies its `grad_in`. Made from a plain view, it is a primal tensor: it drops what is added,
// and supplies zeros.
template <Inexact T, Access A>
class DiffView {
 public:
  using value_type = T;
  static constexpr bool readable = View<T, A>::readable;
  static constexpr bool writable = View<T, A>::writable;

  explicit DiffView(const View<T, A>& primal) : primal_(primal) {}

  DiffView(const View<T, A>& primal, const ReadWriteView<T>& grad_out) requires(A == Access::read)
      : primal_(primal), grad_out_(checked(grad_out)) {}

  DiffView(const View<T, A>& primal, const ReadView<T>& grad_in) requires(A == Access::write)
      : primal_(primal), grad_in_(checked(grad_in)) {}

  DiffView(const View<T, A>& primal, const ReadView<T>& grad_in,
           const ReadWriteView<T>& grad_out) requires(A == Access::read_write)
      : primal_(primal), grad_in_(checked(grad_in)), grad_out_(checked(grad_out)) {
    if (primal.size() > 0 && grad_in.data() == grad_out.data()) {
      throw Error("grad_in and grad_out must be separate buffers");
    }
  }

  [[nodiscard]] NDFN_HOST_DEVICE const View<T, A>& primal() const { return primal_; }
  [[nodiscard]] NDFN_HOST_DEVICE const Dims& shape() const { return primal_.shape(); }
  [[nodiscard]] const std::optional<ReadView<T>>& grad_in() const requires writable {
    return grad_in_;
  }
  [[nodiscard]] const std::optional<ReadWriteView<T>>& grad_out() const requires readable {
    return grad_out_;
  }

  [[nodiscard]] NDFN_HOST_DEVICE T load(const Dims& position) const requires readable {
    return primal_.load(position);
  }
  NDFN_HOST_DEVICE void store(const Dims& position, T value) const requires writable {
    primal_.store(position, value);
  }
  [[nodiscard]] NDFN_HOST_DEVICE T load_masked(const Dims& position, bool mask,
                                               T otherwise = T{}) const requires readable {
    return primal_.load_masked(position, mask, otherwise);
  }
  NDFN_HOST_DEVICE void store_masked(const Dims& position, T value,
                                     bool mask) const requires writable {
    primal_.store_masked(position, value, mask);
  }
  template <std::integral... I>
  NDFN_HOST_DEVICE decltype(auto) operator()(I... position) const {
    return primal_(position...);
  }

  // The backward forms of load and store. Threads must not add to one element at once.
  NDFN_HOST_DEVICE void add_gradient(const Dims& position, T gradient) const requires readable {
    if (grad_out_) grad_out_->store(position, grad_out_->load(position) + gradient);
  }
  [[nodiscard]] NDFN_HOST_DEVICE T load_gradient(const Dims& position) const requires writable {
    return grad_in_ ? grad_in_->load(position) : T{};
  }

  [[nodiscard]] DiffView slice(const Indices& indices) const {
    DiffView part(primal_.slice(indices));
    if (grad_in_) part.grad_in_.emplace(grad_in_->slice(indices));
    if (grad_out_) part.grad_out_.emplace(grad_out_->slice(indices));
    return part;
  }

 private:
  template <class Gradient>
  [[nodiscard]] const Gradient& checked(const Gradient& gradient) const {
    if (gradient.shape() == shape()) return gradient;
    throw Error("a gradient of shape " + to_string(gradient.shape()) +
                " does not match its values' " + to_string(shape()));
  }

  View<T, A> primal_;
  std::optional<ReadView<T>> grad_in_;
  std::optional<ReadWriteView<T>> grad_out_;
};

template <Inexact T>
using DiffTensor = DiffView<T, Access::read>;
template <Inexact T>
using WDiffTensor = DiffView<T, Access::write>;
template <Inexact T>
using RWDiffTensor = DiffView<T, Access::read_write>;

template <class V>
concept Differentiable = (Readable<V> &&
                          requires(const V view) { view.add_gradient(Dims{}, 0); }) ||
                         (Writable<V> && requires(const V view) { view.load_gradient(Dims{}); });

}  // namespace ndfn
