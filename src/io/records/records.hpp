// Each kind of storage reads whole records, and one source takes the wanted numbers from them. The
// record of a plain array is one number.
#pragma once

#include "io/records/element_type.hpp"

namespace ndfn::io {

// Its axes are slowest first, so those of an F-order array are reversed.
struct RecordGrid {
  Dims shape;
  std::size_t record_size = 0;
  Dims chunks{};
  bool sequential = false;
  Overhead overhead{};            // of its reader
  bool has_plain_chunks = false;  // as in Storage

  static RecordGrid of(const Dims& shape, Order order, std::size_t record_size) {
    return {order == Order::c ? shape : shape.reversed(), record_size};
  }

  // Throws if that overflows.
  [[nodiscard]] std::int64_t bytes_in(const Dims& counts) const;
};

class RecordReader {
 public:
  explicit RecordReader(const RecordGrid& grid) : grid_(grid) {}
  RecordReader(const RecordReader&) = delete;
  RecordReader& operator=(const RecordReader&) = delete;
  virtual ~RecordReader() = default;

  [[nodiscard]] const RecordGrid& grid() const { return grid_; }

  // Contiguously, in C order. Several threads may read at once, unless the grid is sequential.
  virtual void read(const Box& box, std::byte* to) const = 0;

 private:
  RecordGrid grid_;
};

using ReaderPtr = std::unique_ptr<const RecordReader>;

// The selection's axes follow the array's own. It may have none if the reader is sequential.
SourcePtr record_source(ReaderPtr reader, const Selection& selection, Order order);

}  // namespace ndfn::io
