// Moving elements about without looking at their values.
#pragma once

#include <span>

#include "tensor/tile.hpp"

namespace ndfn {

// Steps through the positions of a shape in C order. Returns false after the last.
bool advance(Dims& position, const Dims& shape);

// Whether one position comes before another in C order.
bool precedes(const Dims& a, const Dims& b);

// Of a box whose steps are 1: the count in C order of the element that has this count in `order`,
// and the position of the element that has this count in C order.
std::size_t rank_in_c_order(const Box& box, Order order, std::size_t rank);
Dims position_at(const Box& box, std::size_t rank);

std::int64_t dot(const Dims& a, const Dims& b);

// Slices keep their order. An array that is long in only one axis has none.
std::optional<Order> order_of(const Layout& layout);

// A strided array that is not empty, as rows that are as long as its strides allow.
class Rows {
 public:
  Rows(const Dims& shape, const Dims& strides, Order order);

  // Calls `visit` with the offset of each row, in the order given.
  template <class Visit>
  void for_each(Visit visit) const {
    Dims position = Dims::filled(outer_shape_.size(), 0);
    do {
      visit(dot(position, outer_strides_));
    } while (advance(position, outer_shape_));
  }

  std::int64_t length;
  std::int64_t stride;

 private:
  Dims outer_shape_;
  Dims outer_strides_;
};

// Copies a strided tile to `to`, contiguously in the given order.
void pack_elements(const TileView& from, const Dims& shape, std::size_t element_size, Order order,
                   std::byte* to);

void gather_elements(const std::byte* from, std::span<const std::uint32_t> positions,
                     std::size_t element_size, std::byte* to);
void scatter_elements(const std::byte* from, std::span<const std::uint32_t> positions,
                      std::size_t element_size, std::byte* to);
void repeat_element(const std::byte* element, std::size_t count, std::size_t element_size,
                    std::byte* to);
void repeat_element_at(const std::byte* element, std::span<const std::uint32_t> positions,
                       std::size_t element_size, std::byte* to);
// Where a flag, which is 0 or 1, is set. Returns how many are.
std::size_t repeat_element_where(const std::byte* element, std::span<const std::byte> flags,
                                 std::size_t element_size, std::byte* to);
bool holds_element(const std::byte* data, std::size_t count, std::size_t element_size,
                   const std::byte* element);
// For real elements, or the parts of complex ones.
void swap_bytes(std::byte* data, std::size_t count, std::size_t element_size);

}  // namespace ndfn
