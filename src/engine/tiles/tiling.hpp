// Cuts an array into tiles that suit the way each operand and the result are stored.
#pragma once

#include <span>

#include "tensor/axes.hpp"
#include "tensor/tile.hpp"

namespace ndfn::engine {

// A tile's buffers should stay in the core's own cache between the read and the write.
inline constexpr std::int64_t preferred_tile_bytes = 512 << 10;

struct TileLimits {
  std::int64_t preferred;  // elements; enough to hide the cost of a call, and still in cache
  std::int64_t most;       // elements; what memory allows
};

// The least part of a chunk that is worth a read: all of it, unless it is plain.
Dims pieces_of(const Storage& array);

class Tiling {
 public:
  // All arrays have the result's shape. `order` is the result's, in which tiles are numbered. If
  // any array is sequential, it must be contiguous in that order, and so must the result's chunks.
  // A tile is always made of whole chunks of the result, whatever the limits. Tiles that differ
  // only along the `reduced` axes are consecutive, unless an array is sequential.
  Tiling(const Storage& result, Order order, std::span<const Storage> operands, TileLimits limits,
         Axes reduced = {});

  [[nodiscard]] const Dims& shape() const { return shape_; }
  [[nodiscard]] const Dims& tile_shape() const { return tile_; }
  [[nodiscard]] std::int64_t tile_count() const { return tile_count_; }
  [[nodiscard]] Box box(std::int64_t index) const;

  // How many threads have memory for these tiles at once.
  [[nodiscard]] int threads() const { return threads_; }
  void set_threads(int threads) { threads_ = threads; }

  // False if these tiles would decode the array's chunks many times, or read it in scraps.
  [[nodiscard]] bool suits(const Storage& array) const;

 private:
  // Elements that a tile finds next to each other in an array's storage, and the axis along which
  // the tile must grow to lengthen that run.
  struct Run {
    std::int64_t length;
    std::size_t axis;
    bool can_grow;
  };

  [[nodiscard]] Run run_in(const Storage& array) const;
  [[nodiscard]] std::int64_t size() const { return element_count(tile_); }
  void cover_chunks(const Storage& array, std::int64_t most);
  bool grow(std::size_t axis, std::int64_t most);
  void deepen(Axes reduced, TileLimits limits);
  void lengthen_runs(const Storage& result, std::span<const Storage> operands, std::int64_t most);

  Dims shape_;
  Dims axes_;  // in the order in which they vary from tile to tile, fastest first
  Dims tile_;
  Dims unit_;  // the tile stays a multiple of this
  std::int64_t tile_count_ = 0;
  int threads_ = 1;
};

}  // namespace ndfn::engine
