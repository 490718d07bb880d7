// Moving elements about without looking at their values.
#pragma once

#include <span>

#include "tensor/tile.hpp"

namespace ndfn {

// Steps through the positions of a shape in C order. Returns false after the last.
bool advance(Dims& position, const Dims& shape);

std::int64_t dot(const Dims& a, const Dims& b);

// Copies a strided tile to `to`, contiguously in the given order.
void pack_elements(const TileView& from, const Dims& shape, std::size_t element_size, Order order,
                   std::byte* to);

void gather_elements(const std::byte* from, std::span<const std::uint32_t> positions,
                     std::size_t element_size, std::byte* to);
void scatter_elements(const std::byte* from, std::span<const std::uint32_t> positions,
                      std::size_t element_size, std::byte* to);
void repeat_element(const std::byte* element, std::size_t count, std::size_t element_size,
                    std::byte* to);
void swap_bytes(std::byte* data, std::size_t count, std::size_t element_size);

}  // namespace ndfn
