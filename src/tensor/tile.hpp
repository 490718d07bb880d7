// Sources and sinks of tiles. The engine sees only these, whatever holds the array.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>

#include "base/message.hpp"
#include "ndfn/dtype.hpp"
#include "ndfn/layout.hpp"
#include "tensor/buffer.hpp"

namespace ndfn {

// Along each axis, `count` positions from `start`, a positive `step` apart. It is never empty.
struct Box {
  Dims start;
  Dims count;
  Dims step;

  static Box whole(const Dims& shape) {
    return {Dims::filled(shape.size(), 0), shape, Dims::filled(shape.size(), 1)};
  }

  bool operator==(const Box&) const = default;
};

// The bytes that a thread takes to read or write an array, beside the tile's own elements.
struct Overhead {
  std::int64_t per_element = 0;  // of the tile
  std::int64_t for_chunks = 0;   // to decode or encode one, in buffers that all arrays share
  std::int64_t fixed = 0;
};

// What the engine needs to know of an array to shape its tiles.
struct Storage {
  DType dtype = DType::float64;
  Layout layout;  // in the file or in memory; for a chunked array, within a chunk
  Dims chunks;    // if any; unless they are plain, each costs the same however little is used
  bool sequential = false;  // tiles must be consecutive runs of the layout, taken in turn
  bool in_memory = false;
  Overhead overhead{};
  bool has_plain_chunks = false;  // whether a run within a chunk can be read alone

  [[nodiscard]] const Dims& shape() const { return layout.shape; }
};

// Elements in native byte order, aligned for their type.
struct TileView {
  const std::byte* data;
  Dims strides;
};

class Source {
 public:
  explicit Source(const Storage& storage) : storage_(storage) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  [[nodiscard]] const Storage& storage() const { return storage_; }
  [[nodiscard]] DType dtype() const { return storage_.dtype; }
  [[nodiscard]] const Dims& shape() const { return storage_.shape(); }

  // The view may point into `buffer`. Several threads may read at once, unless it is sequential.
  virtual TileView read(const Box& box, Buffer& buffer) const = 0;

 private:
  Storage storage_;
};

using SourcePtr = std::shared_ptr<const Source>;

class Sink {
 public:
  Sink(DType dtype, const Dims& shape, Order order, bool sequential, bool in_memory = false)
      : Sink({dtype, Layout::contiguous(shape, order), {}, sequential, in_memory}, order) {}
  // With chunks, every tile is made of whole ones.
  Sink(const Storage& storage, Order order) : storage_(storage), order_(order) {}
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  [[nodiscard]] const Storage& storage() const { return storage_; }
  [[nodiscard]] Order order() const { return order_; }

  // `data` is the box's elements, contiguous in order(); its steps are 1. Several threads may write
  // at once, unless it is sequential.
  virtual void write(const Box& box, const std::byte* data) = 0;

  // The same, where `in_turn` runs an action after those of all earlier tiles. A sink calls it for
  // every tile or for none.
  using InTurn = std::function<void(const std::function<void()>&)>;
  virtual void write_in_turn(const Box& box, const std::byte* data, const InTurn& in_turn) {
    storage_.sequential ? in_turn([&] { write(box, data); }) : write(box, data);
  }

  // The same for the elements at these rising positions in `data`. The others stay as they are,
  // which only a sink in memory can offer.
  virtual void write_some(const Box& /*box*/, const std::byte* /*data*/,
                          std::span<const std::uint32_t> /*positions*/) {
    throw std::logic_error("a masked result needs a fill");
  }

  // Where a tile can be computed in place, which `write` then finds there. Null if nowhere.
  [[nodiscard]] virtual std::byte* place_of(const Box& /*box*/) { return nullptr; }

  // A remote sink cannot write. It packs each tile for the rank that has the real one.
  [[nodiscard]] virtual bool is_remote() const { return false; }
  [[nodiscard]] virtual Message pack(const Box& box, const std::byte* data) const {
    Message packed;
    packed.put_all<std::byte>(
        {data, static_cast<std::size_t>(element_count(box.count)) * size_of(storage_.dtype)});
    return packed;
  }
  virtual void write_packed(const Box& box, MessageReader& packed) {
    write(box, packed.take_bytes().data());
  }

  // After the last tile.
  virtual void finish() {}

 private:
  Storage storage_;
  Order order_;
};

}  // namespace ndfn
