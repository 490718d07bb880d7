// Views of arrays: small values that own nothing, with their access stated in the type.
#pragma once

#include <cassert>
#include <concepts>
#include <type_traits>

#include "ndfn/device.hpp"
#include "ndfn/dtype.hpp"
#include "ndfn/layout.hpp"

namespace ndfn {

enum class Access { read, write, read_write };

namespace detail {
struct AnyView;
}

// An element that can be assigned to, but not read.
template <Element T>
class WriteOnlyReference {
 public:
  NDFN_HOST_DEVICE explicit WriteOnlyReference(T* element) : element_(element) {}
  WriteOnlyReference(const WriteOnlyReference&) = default;
  WriteOnlyReference& operator=(const WriteOnlyReference&) = delete;

  // NOLINTNEXTLINE(misc-unconventional-assign-operator): a result could be read.
  NDFN_HOST_DEVICE void operator=(T value) const { *element_ = value; }

 private:
  T* element_;
};

// Positions are checked by assertions only. Slices, shapes and broadcasts throw ndfn::Error. The
// elements of a view on a device are for code that runs there.
template <Element T, Access A>
class View {
 public:
  using value_type = T;
  using pointer = std::conditional_t<A == Access::read, const T*, T*>;
  static constexpr bool readable = A != Access::write;
  static constexpr bool writable = A != Access::read;

  NDFN_HOST_DEVICE View(pointer base, const Layout& layout, Device device = {})
      : base_(base), layout_(layout), device_(device) {}

  // A read-write view gives up either right.
  template <Access Other>
  requires(Other == Access::read_write && A != Other) NDFN_HOST_DEVICE
      View(const View<T, Other>& other)
      : base_(other.base_), layout_(other.layout_), device_(other.device_) {}

  [[nodiscard]] NDFN_HOST_DEVICE Device device() const { return device_; }
  [[nodiscard]] NDFN_HOST_DEVICE const Layout& layout() const { return layout_; }
  [[nodiscard]] NDFN_HOST_DEVICE const Dims& shape() const { return layout_.shape; }
  [[nodiscard]] NDFN_HOST_DEVICE std::int64_t shape(std::size_t axis) const {
    return shape()[axis];
  }
  [[nodiscard]] NDFN_HOST_DEVICE const Dims& strides() const { return layout_.strides; }
  [[nodiscard]] NDFN_HOST_DEVICE std::size_t rank() const { return shape().size(); }
  [[nodiscard]] NDFN_HOST_DEVICE std::int64_t size() const {
    std::int64_t count = 1;
    for (const std::int64_t length : shape()) count *= length;
    return count;
  }

  // The element at position (0, 0, ...).
  [[nodiscard]] NDFN_HOST_DEVICE pointer data() const requires readable {
    return base_ + layout_.offset;
  }

  [[nodiscard]] NDFN_HOST_DEVICE T load(const Dims& position) const requires readable {
    return *address(position.begin(), position.size());
  }
  NDFN_HOST_DEVICE void store(const Dims& position, T value) const requires writable {
    *address(position.begin(), position.size()) = value;
  }

  // Where the mask is false, no memory is touched, and the position may lie outside the view.
  [[nodiscard]] NDFN_HOST_DEVICE T load_masked(const Dims& position, bool mask,
                                               T otherwise = T{}) const requires readable {
    return mask ? load(position) : otherwise;
  }
  NDFN_HOST_DEVICE void store_masked(const Dims& position, T value,
                                     bool mask) const requires writable {
    if (mask) store(position, value);
  }

  // A const T&, a WriteOnlyReference<T> or a T&, by the access.
  template <std::integral... I>
  NDFN_HOST_DEVICE decltype(auto) operator()(I... position) const {
    const std::int64_t indices[] = {static_cast<std::int64_t>(position)..., 0};
    if constexpr (readable) {
      return *address(indices, sizeof...(I));
    } else {
      return WriteOnlyReference<T>(address(indices, sizeof...(I)));
    }
  }

  // The view of one lower rank at this position along the first axis.
  NDFN_HOST_DEVICE View operator[](std::int64_t i) const {
    assert(rank() > 0 && i >= 0 && i < shape(0));
    const std::int64_t offset = layout_.offset + i * strides()[0];
    return {base_, {shape().without_first(), strides().without_first(), offset}, device_};
  }

  // A view of rank 0 stands for its element, so that subscripts can be chained: v[i][j] = 1.
  NDFN_HOST_DEVICE operator T() const requires readable { return (*this)(); }
  // NOLINTNEXTLINE(misc-unconventional-assign-operator): a result could be read.
  NDFN_HOST_DEVICE void operator=(T value) const&& requires writable { (*this)() = value; }

  // Only a named view can be pointed elsewhere; v[i] = w[j] would silently do nothing.
  View(const View&) = default;
  View& operator=(const View&) & = default;
  void operator=(const View&) const&& = delete;

  [[nodiscard]] View slice(const Indices& indices) const {
    return {base_, layout_.slice(indices), device_};
  }
  [[nodiscard]] View transpose() const { return {base_, layout_.transpose(), device_}; }
  [[nodiscard]] View reshape(const Dims& target, Order order = Order::c) const {
    return {base_, layout_.reshape(target, order), device_};
  }

  // Read-only, since several positions share an element.
  [[nodiscard]] View<T, Access::read> broadcast_to(const Dims& target) const requires readable {
    return {base_, layout_.broadcast_to(target), device_};
  }

 private:
  template <Element, Access>
  friend class View;
  friend struct detail::AnyView;

  NDFN_HOST_DEVICE pointer address(const std::int64_t* position, std::size_t count) const {
#ifndef __CUDA_ARCH__
    assert(device_.is_cpu());
#endif
    assert(count == rank());
    std::int64_t offset = layout_.offset;
    for (std::size_t axis = 0; axis < count; ++axis) {
      assert(position[axis] >= 0 && position[axis] < shape(axis));
      offset += position[axis] * strides()[axis];
    }
    return base_ + offset;
  }

  pointer base_;
  Layout layout_;
  Device device_;
};

template <Element T>
using ReadView = View<T, Access::read>;
template <Element T>
using WriteView = View<T, Access::write>;
template <Element T>
using ReadWriteView = View<T, Access::read_write>;

template <class V>
concept Readable = requires(const V view, Dims position) {
  { view.load(position) } -> std::same_as<typename V::value_type>;
};

template <class V>
concept Writable = requires(const V view, Dims position, typename V::value_type value) {
  view.store(position, value);
};

}  // namespace ndfn
