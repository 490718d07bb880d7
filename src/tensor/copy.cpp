#include "tensor/copy.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "base/hot_loop.hpp"
#include "tensor/words.hpp"

namespace ndfn {
namespace {

// Calls `action` with pointers to words of the element's size.
template <class Action>
void as_words(std::size_t element_size, const std::byte* from, std::byte* to, Action action) {
  with_word(element_size, [&]<class T>(T /*word*/) {
    action(reinterpret_cast<const T*>(from), reinterpret_cast<T*>(to));
  });
}

struct CopyAxis {
  std::int64_t length = 1;
  std::int64_t from_stride = 0;
  std::int64_t to_stride = 0;
};

// Fastest in the destination first, without axes of length 1, and merged where the source allows.
std::vector<CopyAxis> copy_axes(const Dims& shape, const Dims& strides, Order order) {
  if (order == Order::c) return copy_axes(shape.reversed(), strides.reversed(), Order::f);
  std::vector<CopyAxis> axes;
  std::int64_t to_stride = 1;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) continue;
    if (!axes.empty() && strides[axis] == axes.back().from_stride * axes.back().length) {
      axes.back().length *= shape[axis];
    } else {
      axes.push_back({shape[axis], strides[axis], to_stride});
    }
    to_stride *= shape[axis];
  }
  axes.resize(std::max<std::size_t>(axes.size(), 2));
  return axes;
}

template <class T>
void copy_rows(const T* from, T* to, CopyAxis inner, CopyAxis outer) {
  for (std::int64_t j = 0; j < outer.length;
       ++j, from += outer.from_stride, to += outer.to_stride) {
    if (inner.from_stride == 0) {
      std::fill_n(to, inner.length, *from);
    } else if (inner.from_stride == 1) {
      std::copy_n(from, inner.length, to);
    } else {
      for (std::int64_t i = 0; i < inner.length; ++i) to[i] = from[i * inner.from_stride];
    }
  }
}

// For a short row that is the same throughout the plane, and adjoins its copies.
template <class T>
void repeat_row(const T* from, T* to, CopyAxis inner, CopyAxis outer) {
  copy_rows(from, to, inner, {});
  const std::int64_t size = inner.length * outer.length;
  for (std::int64_t done = inner.length; done < size; done *= 2)
    std::copy_n(to, std::min(done, size - done), to + done);
}

// In patches, so that the cache lines on both sides are used up before they are evicted.
template <class T>
void copy_patches(const T* from, T* to, CopyAxis inner, CopyAxis outer) {
  constexpr std::int64_t patch_width = 8;
  constexpr std::int64_t patch_height = 512;  // long enough for the prefetcher to follow
  for (std::int64_t top = 0; top < outer.length; top += patch_height) {
    const std::int64_t bottom = std::min(top + patch_height, outer.length);
    std::int64_t left = 0;
    for (; left + patch_width <= inner.length; left += patch_width) {
      for (std::int64_t j = top; j < bottom; ++j) {
        for (std::int64_t i = left; i < left + patch_width; ++i) {
          to[j * outer.to_stride + i] = from[j * outer.from_stride + i * inner.from_stride];
        }
      }
    }
    for (std::int64_t i = left; i < inner.length; ++i) {
      for (std::int64_t j = top; j < bottom; ++j) {
        to[j * outer.to_stride + i] = from[j * outer.from_stride + i * inner.from_stride];
      }
    }
  }
}

}  // namespace

bool advance(Dims& position, const Dims& shape) {
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    if (++position[axis] < shape[axis]) return true;
    position[axis] = 0;
  }
  return false;
}

bool precedes(const Dims& a, const Dims& b) {
  return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
}

std::size_t rank_in_c_order(const Box& box, Order order, std::size_t rank) {
  if (order == Order::c) return rank;
  std::size_t in_c = 0;
  for (const std::int64_t count : box.count) {
    const auto length = static_cast<std::size_t>(count);
    in_c = in_c * length + rank % length;
    rank /= length;
  }
  return in_c;
}

Dims position_at(const Box& box, std::size_t rank) {
  Dims position = box.start;
  auto left = static_cast<std::int64_t>(rank);
  for (std::size_t axis = position.size(); axis-- > 0; left /= box.count[axis])
    position[axis] += left % box.count[axis];
  return position;
}

std::int64_t dot(const Dims& a, const Dims& b) {
  std::int64_t sum = 0;
  for (std::size_t axis = 0; axis < a.size(); ++axis) sum += a[axis] * b[axis];
  return sum;
}

std::optional<Order> order_of(const Layout& layout) {
  std::vector<std::int64_t> strides;
  for (std::size_t axis = 0; axis < layout.shape.size(); ++axis) {
    if (layout.shape[axis] != 1) strides.push_back(std::abs(layout.strides[axis]));
  }
  if (strides.size() < 2) return std::nullopt;
  return std::is_sorted(strides.begin(), strides.end(), std::greater{}) ? Order::c : Order::f;
}

Rows::Rows(const Dims& shape, const Dims& strides, Order order) {
  const auto axes = copy_axes(shape, strides, order);
  length = axes[0].length;
  stride = axes[0].from_stride;
  for (std::size_t i = axes.size(); i-- > 1;) {
    outer_shape_.push_back(axes[i].length);
    outer_strides_.push_back(axes[i].from_stride);
  }
}

void pack_elements(const TileView& from, const Dims& shape, std::size_t element_size, Order order,
                   std::byte* to) {
  auto axes = copy_axes(shape, from.strides, order);
  // Each plane pairs the destination's fastest axis with the source's, where those differ.
  const auto pace = [](const CopyAxis& axis) {
    return axis.from_stride == 0 ? INT64_MAX : std::abs(axis.from_stride);
  };
  const auto fastest = std::min_element(axes.begin() + 1, axes.end(),
                                        [&](auto& a, auto& b) { return pace(a) < pace(b); });
  const bool crossed = axes[0].from_stride != 0 && pace(*fastest) < pace(axes[0]);
  if (crossed) std::iter_swap(axes.begin() + 1, fastest);
  const bool in_patches = crossed || axes[0].length < 8;
  const bool repeats = in_patches && !crossed && axes[1].from_stride == 0;

  Dims planes;
  Dims from_strides;
  Dims to_strides;
  for (std::size_t i = axes.size(); i-- > 2;) {
    planes.push_back(axes[i].length);
    from_strides.push_back(axes[i].from_stride);
    to_strides.push_back(axes[i].to_stride);
  }
  as_words(element_size, from.data, to, [&]<class T>(const T* source, T* destination) {
    const auto copy = repeats ? repeat_row<T> : in_patches ? copy_patches<T> : copy_rows<T>;
    Dims plane = Dims::filled(planes.size(), 0);
    do {
      copy(source + dot(plane, from_strides), destination + dot(plane, to_strides), axes[0],
           axes[1]);
    } while (advance(plane, planes));
  });
}

void gather_elements(const std::byte* from, std::span<const std::uint32_t> positions,
                     std::size_t element_size, std::byte* to) {
  as_words(element_size, from, to, [positions](const auto* source, auto* destination) {
    for (const std::uint32_t position : positions) *destination++ = source[position];
  });
}

void scatter_elements(const std::byte* from, std::span<const std::uint32_t> positions,
                      std::size_t element_size, std::byte* to) {
  as_words(element_size, from, to, [positions](const auto* source, auto* destination) {
    for (const std::uint32_t position : positions) destination[position] = *source++;
  });
}

void repeat_element(const std::byte* element, std::size_t count, std::size_t element_size,
                    std::byte* to) {
  as_words(element_size, element, to, [count](const auto* source, auto* destination) {
    const auto word = *source;
    std::fill_n(destination, count, word);
  });
}

void repeat_element_at(const std::byte* element, std::span<const std::uint32_t> positions,
                       std::size_t element_size, std::byte* to) {
  with_word(element_size, [&]<class T>(T word) {
    std::memcpy(&word, element, sizeof word);
    for (const std::uint32_t position : positions) reinterpret_cast<T*>(to)[position] = word;
  });
}

namespace {

template <class T>
NDFN_HOT_LOOP std::uint32_t put_where(T word, std::span<const std::byte> flags, T* __restrict to) {
  std::uint32_t count = 0;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    to[i].bits = flags[i] != std::byte{0} ? word.bits : to[i].bits;
    count += static_cast<std::uint32_t>(flags[i]);
  }
  return count;
}

template <class T>
NDFN_HOT_LOOP void swap_words(T* words, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    auto& bits = words[i].bits;
    if constexpr (sizeof bits == 2) bits = __builtin_bswap16(bits);
    if constexpr (sizeof bits == 4) bits = __builtin_bswap32(bits);
    if constexpr (sizeof bits == 8) bits = __builtin_bswap64(bits);
  }
}

}  // namespace

std::size_t repeat_element_where(const std::byte* element, std::span<const std::byte> flags,
                                 std::size_t element_size, std::byte* to) {
  return with_word(element_size, [&]<class T>(T word) {
    std::memcpy(&word, element, sizeof word);
    return put_where(word, flags, reinterpret_cast<T*>(to));
  });
}

bool holds_element(const std::byte* data, std::size_t count, std::size_t element_size,
                   const std::byte* element) {
  return with_word(element_size, [&]<class T>(T word) {
    std::memcpy(&word, element, sizeof word);
    const auto* words = reinterpret_cast<const T*>(data);
    return std::any_of(words, words + count, [word](T other) { return other.bits == word.bits; });
  });
}

void swap_bytes(std::byte* data, std::size_t count, std::size_t element_size) {
  with_word(element_size, [&]<class T>(T /*word*/) {
    if constexpr (sizeof(T) <= sizeof(std::uint64_t)) swap_words(reinterpret_cast<T*>(data), count);
  });
}

}  // namespace ndfn
