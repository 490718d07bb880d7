// The array that owns its elements.
#pragma once

#include <algorithm>
#include <iterator>
#include <utility>

#include "ndfn/device.hpp"
#include "ndfn/elements.hpp"
#include "ndfn/error.hpp"
#include "ndfn/mirror.hpp"
#include "ndfn/view.hpp"

namespace ndfn {

// Always contiguous, in C or F order. A copy is deep. Views do not keep the tensor alive.
//
// Elements move between the host and a device only when the other side asks for them. Const access
// leaves both sides current; any other leaves only its own, and earlier views of the other stale.
// Threads must not race to be the first to ask.
template <Element T>
class Tensor {
 public:
  using value_type = T;

  Tensor() = default;

  // The values come in storage order, and must fill the shape exactly.
  template <std::forward_iterator It>
  Tensor(It first, It last, const Dims& shape, Order order = Order::c)
      : Tensor(Uninitialised{}, shape, order) {
    require_filled(static_cast<std::int64_t>(std::distance(first, last)), shape);
    std::copy(first, last, data());
  }
  Tensor(std::initializer_list<T> values, const Dims& shape, Order order = Order::c)
      : Tensor(values.begin(), values.end(), shape, order) {}

  // The elements are not initialised.
  static Tensor empty(const Dims& shape, Order order = Order::c, Device device = {}) {
    Tensor tensor(Uninitialised{}, shape, order);
    if (!device.is_cpu()) tensor.mirror_.start_on(device, tensor.bytes());
    tensor.device_ = device;
    return tensor;
  }

  static Tensor zeros(const Dims& shape, Order order = Order::c, Device device = {}) {
    Tensor tensor = empty(shape, order);
    std::fill_n(tensor.data(), tensor.size(), T{});
    tensor.set_device(device);
    return tensor;
  }

  Tensor(const Tensor& other) = default;
  Tensor(Tensor&& other) noexcept { swap(other); }
  Tensor& operator=(Tensor other) noexcept {
    swap(other);
    return *this;
  }
  ~Tensor() = default;

  void swap(Tensor& other) noexcept {
    std::swap(layout_, other.layout_);
    std::swap(order_, other.order_);
    std::swap(device_, other.device_);
    std::swap(elements_, other.elements_);
    mirror_.swap(other.mirror_);
  }

  [[nodiscard]] const Dims& shape() const { return layout_.shape; }
  [[nodiscard]] std::int64_t shape(std::size_t axis) const { return shape()[axis]; }
  [[nodiscard]] const Dims& strides() const { return layout_.strides; }
  [[nodiscard]] std::size_t rank() const { return shape().size(); }
  [[nodiscard]] std::int64_t size() const { return element_count(shape()); }
  [[nodiscard]] Order order() const { return order_; }
  [[nodiscard]] Device device() const { return device_; }

  // On the host.
  [[nodiscard]] T* data() { return elements_on(Device::cpu(), true); }
  [[nodiscard]] const T* data() const { return elements_on(Device::cpu(), false); }

  [[nodiscard]] ReadWriteView<T> view(Device on) { return {elements_on(on, true), layout_, on}; }
  [[nodiscard]] ReadView<T> view(Device on) const { return {elements_on(on, false), layout_, on}; }
  [[nodiscard]] ReadWriteView<T> host_view() { return view(Device::cpu()); }
  [[nodiscard]] ReadView<T> host_view() const { return view(Device::cpu()); }
  // On the tensor's device.
  [[nodiscard]] ReadWriteView<T> slice(const Indices& at) { return view(device_).slice(at); }
  [[nodiscard]] ReadView<T> slice(const Indices& at) const { return view(device_).slice(at); }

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
    const Layout layout = Layout::contiguous(target, order_);
    mirror_.on_host(elements_.data(), true);
    elements_.resize(static_cast<std::size_t>(element_count(target)));
    layout_ = layout;
  }

  // The visitor may change the elements, their number and the shape. If it throws, or leaves a
  // shape that the elements do not fill, this throws, and the tensor keeps them with one axis.
  template <std::invocable<Elements<T>&, Dims&> Visitor>
  void modify_inplace(Visitor&& visitor) {
    mirror_.on_host(elements_.data(), true);
    Dims target = shape();
    try {
      std::forward<Visitor>(visitor)(elements_, target);
      require_filled(std::ssize(elements_), target);
    } catch (...) {
      layout_ = Layout::contiguous({std::ssize(elements_)});
      throw;
    }
    layout_ = Layout::contiguous(target, order_);
  }

  // Where functions are applied to it from now on. Nothing is copied until then.
  void set_device(Device to) {
    require_device(to);
    device_ = to;
  }

 private:
  struct Uninitialised {};

  Tensor(Uninitialised /*elements*/, const Dims& shape, Order order)
      : layout_(Layout::contiguous(shape, order)),
        order_(order),
        elements_(static_cast<std::size_t>(size())) {}

  static void require_filled(std::int64_t count, const Dims& shape) {
    if (count == element_count(shape)) return;
    throw Error(std::to_string(count) + " values do not fill the shape " + to_string(shape));
  }

  [[nodiscard]] std::size_t bytes() const { return elements_.size() * sizeof(T); }

  T* elements_on(Device side, bool writes) const {
    T* host = elements_.data();
    if (!side.is_cpu()) return static_cast<T*>(mirror_.on_device(side, host, bytes(), writes));
    mirror_.on_host(host, writes);
    return host;
  }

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
  Device device_;
  mutable Elements<T> elements_;
  mutable detail::Mirror mirror_;
};

}  // namespace ndfn
