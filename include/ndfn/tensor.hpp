// The array that owns its elements.
#pragma once

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>

#include "ndfn/error.hpp"
#include "ndfn/view.hpp"

namespace ndfn {

// Always contiguous, in C or F order. A copy is deep. Views do not keep the tensor alive.
template <Element T>
class Tensor {
 public:
  using value_type = T;

  Tensor() = default;

  // The values come in storage order, and must fill the shape exactly.
  template <std::forward_iterator It>
  Tensor(It first, It last, const Dims& shape, Order order = Order::c) : Tensor(shape, order) {
    const auto count = static_cast<std::int64_t>(std::distance(first, last));
    if (count != size()) {
      throw Error(std::to_string(count) + " values do not fill the shape " + to_string(shape));
    }
    std::copy(first, last, data());
  }
  Tensor(std::initializer_list<T> values, const Dims& shape, Order order = Order::c)
      : Tensor(values.begin(), values.end(), shape, order) {}

  // The elements are not initialised.
  static Tensor empty(const Dims& shape, Order order = Order::c) { return Tensor(shape, order); }

  static Tensor zeros(const Dims& shape, Order order = Order::c) {
    Tensor tensor(shape, order);
    std::fill_n(tensor.data(), tensor.size(), T{});
    return tensor;
  }

  Tensor(const Tensor& other)
      : Tensor(other.data(), other.data() + other.size(), other.shape(), other.order()) {}
  Tensor(Tensor&& other) noexcept { swap(other); }
  Tensor& operator=(Tensor other) noexcept {
    swap(other);
    return *this;
  }
  ~Tensor() = default;

  void swap(Tensor& other) noexcept {
    std::swap(layout_, other.layout_);
    std::swap(order_, other.order_);
    std::swap(elements_, other.elements_);
  }

  [[nodiscard]] const Dims& shape() const { return layout_.shape; }
  [[nodiscard]] std::int64_t shape(std::size_t axis) const { return shape()[axis]; }
  [[nodiscard]] const Dims& strides() const { return layout_.strides; }
  [[nodiscard]] std::size_t rank() const { return shape().size(); }
  [[nodiscard]] std::int64_t size() const { return element_count(shape()); }
  [[nodiscard]] Order order() const { return order_; }
  [[nodiscard]] T* data() { return elements_.get(); }
  [[nodiscard]] const T* data() const { return elements_.get(); }

  [[nodiscard]] ReadWriteView<T> host_view() { return {data(), layout_}; }
  [[nodiscard]] ReadView<T> host_view() const { return {data(), layout_}; }
  [[nodiscard]] ReadWriteView<T> slice(const Indices& at) { return host_view().slice(at); }
  [[nodiscard]] ReadView<T> slice(const Indices& at) const { return host_view().slice(at); }

  template <std::integral... I>
  T& operator()(I... position) {
    return data()[offset_of(position...)];
  }
  template <std::integral... I>
  const T& operator()(I... position) const {
    return data()[offset_of(position...)];
  }

  // Keeps the elements in their storage order. Throws if their count would change.
  void reshape(const Dims& target) { layout_ = layout_.reshape(target, order_); }

  // Keeps the leading elements in storage order, and makes any new ones zero.
  void resize(const Dims& target) {
    Tensor resized = zeros(target, order_);
    std::copy_n(data(), std::min(size(), resized.size()), resized.data());
    swap(resized);
  }

 private:
  Tensor(const Dims& shape, Order order)
      : layout_(Layout::contiguous(shape, order)),
        order_(order),
        elements_(new T[static_cast<std::size_t>(size())]) {}

  template <class... I>
  [[nodiscard]] std::int64_t offset_of(I... position) const {
    assert(sizeof...(I) == rank());
    std::int64_t offset = 0;
    [[maybe_unused]] const std::int64_t* stride = strides().begin();
    ((offset += static_cast<std::int64_t>(position) * *stride++), ...);
    assert(offset >= 0 && offset < size());
    return offset;
  }

  Layout layout_{{0}, {1}};
  Order order_ = Order::c;
  std::unique_ptr<T[]> elements_;
};

}  // namespace ndfn
