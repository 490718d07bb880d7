// A tile of terms as a matrix, with the reduced axes along one side and the others along the other.
#pragma once

#include "tensor/axes.hpp"
#include "tensor/buffer.hpp"

namespace ndfn::engine {

struct TermMatrix {
  // The terms are contiguous doubles in that order. They are copied to the buffer unless they lie
  // so already, with rows that are long enough for vectors.
  TermMatrix(const std::byte* terms, const Dims& shape, Order order, Axes axes, Buffer& buffer);

  const double* data;
  std::size_t kept = 1;     // results, in the tile's order
  std::size_t reduced = 1;  // terms for each
  bool has_runs = false;    // whether each result's terms are consecutive, or else one from each
};

}  // namespace ndfn::engine
