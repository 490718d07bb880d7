#include "io/records/records.hpp"

#include <algorithm>
#include <cstring>

#include "io/records/boxes.hpp"
#include "ndfn/error.hpp"
#include "tensor/convert.hpp"
#include "tensor/copy.hpp"

namespace ndfn::io {
namespace {

// Records are read so many bytes at a time, so that large ones take no more memory than small ones.
constexpr std::int64_t record_batch_bytes = 256 << 10;

Dims joined_axes(Dims outer, const Dims& inner) {
  for (const std::int64_t value : inner) outer.push_back(value);
  return outer;
}

// In place. bfloat16 is the upper half of a float32.
void bfloat16_to_float(std::byte* data, std::size_t count) {
  for (std::size_t i = count; i-- > 0;) {
    std::uint16_t half = 0;
    std::memcpy(&half, data + i * sizeof half, sizeof half);
    const std::uint32_t bits = std::uint32_t{half} << 16;
    std::memcpy(data + i * sizeof bits, &bits, sizeof bits);
  }
}

void round_long_doubles(std::byte* data, std::size_t count, bool swapped) {
  for (std::size_t i = 0; i < count; ++i) {
    long double number = 0;
    std::byte* stored = data + i * sizeof number;
    if (swapped) std::reverse(stored, stored + sizeof number);
    std::memcpy(&number, stored, sizeof number);
    const auto value = static_cast<double>(number);
    std::memcpy(data + i * sizeof value, &value, sizeof value);
  }
}

void make_native(StoredNumber number, std::byte* data, std::size_t count) {
  count *= part_count(number.dtype);
  number.dtype = part_type(number.dtype);
  if (number.form == StoredNumber::Form::long_double) {
    return round_long_doubles(data, count, number.swapped);
  }
  if (number.swapped) swap_bytes(data, count, number.size());
  if (number.form == StoredNumber::Form::bfloat16) bfloat16_to_float(data, count);
}

// Between the array's axes and the grid's followed by the selection's, in either direction.
Dims in_other_order(Dims axes, std::size_t grid_rank, Order order) {
  if (order == Order::f) std::reverse(axes.begin(), axes.begin() + grid_rank);
  return axes;
}

Storage record_storage(const RecordGrid& grid, const Selection& selection, Order order) {
  const std::size_t rank = grid.shape.size();
  const Layout stored = Layout::contiguous(joined_axes(grid.shape, selection.shape));
  Storage storage;
  storage.dtype = selection.number.dtype;
  storage.layout = {in_other_order(stored.shape, rank, order),
                    in_other_order(stored.strides, rank, order)};
  storage.sequential = grid.sequential;
  storage.overhead = grid.overhead;
  const std::size_t size = selection.number.size();
  storage.overhead.per_element +=
      static_cast<std::int64_t>(size - std::min(size, size_of(storage.dtype)));
  // A field is picked from a batch of whole records.
  if (size != grid.record_size)
    storage.overhead.for_chunks += std::max(record_batch_bytes, grid.bytes_in(grid.chunks));
  // A large record is like a chunk: it costs the same however little of it is used.
  const bool large = !selection.shape.empty() && grid.bytes_in({}) > record_batch_bytes;
  if (element_count(stored.shape) > 0 && (large || !grid.chunks.empty())) {
    const Dims chunks = grid.chunks.empty() ? Dims::filled(rank, 1) : grid.chunks;
    storage.chunks = in_other_order(joined_axes(chunks, selection.shape), rank, order);
    storage.has_plain_chunks = grid.has_plain_chunks && size == grid.record_size;
  }
  return storage;
}

class RecordSource final : public Source {
 public:
  RecordSource(ReaderPtr reader, const Selection& selection, Order order)
      : Source(record_storage(reader->grid(), selection, order)),
        reader_(std::move(reader)),
        selection_(selection),
        order_(order) {}

  TileView read(const Box& box, Buffer& buffer) const override {
    const std::size_t rank = reader_->grid().shape.size();
    Box records;
    Box within;
    for (std::size_t i = 0; i < box.count.size(); ++i) {
      const std::size_t axis = i < rank && order_ == Order::f ? rank - 1 - i : i;
      Box& part = i < rank ? records : within;
      part.start.push_back(box.start[axis]);
      part.count.push_back(box.count[axis]);
      part.step.push_back(box.step[axis]);
    }
    const StoredNumber& number = selection_.number;
    const auto count = static_cast<std::size_t>(element_count(box.count));
    std::byte* data = buffer.reserve(count * std::max(number.size(), size_of(number.dtype)));
    const auto per_record = static_cast<std::size_t>(element_count(within.count));
    if (per_record * number.size() == reader_->grid().record_size) {
      reader_->read(records, data);
    } else {
      pick(records, within, data);
    }
    make_native(number, data, count);
    const Layout stored = Layout::contiguous(joined_axes(records.count, within.count));
    return {data, in_other_order(stored.strides, rank, order_)};
  }

 private:
  void pick(const Box& records, const Box& within, std::byte* to) const {
    const RecordGrid& grid = reader_->grid();
    const std::size_t size = selection_.number.size();
    const Dims to_strides = byte_strides(joined_axes(records.count, within.count), Order::c, size);
    const std::int64_t offset = selection_.offset + dot(within.start, selection_.strides);
    Dims steps = selection_.strides;
    for (std::size_t axis = 0; axis < steps.size(); ++axis) steps[axis] *= within.step[axis];
    const std::int64_t batch = record_batch_bytes / grid.bytes_in(grid.chunks);
    for_parts(records, grid.chunks, batch, [&](const Box& part, const Dims& at) {
      thread_local Buffer whole;
      std::byte* from = whole.reserve(static_cast<std::size_t>(grid.bytes_in(part.count)));
      reader_->read(part, from);
      copy_records(
          from + offset, joined_axes(byte_strides(part.count, Order::c, grid.record_size), steps),
          to + dot(at, to_strides), to_strides, joined_axes(part.count, within.count), size);
    });
  }

  ReaderPtr reader_;
  Selection selection_;
  Order order_;
};

}  // namespace

std::int64_t RecordGrid::bytes_in(const Dims& counts) const {
  std::int64_t bytes = 0;
  if (__builtin_mul_overflow(element_count(counts), record_size, &bytes)) {
    throw Error("the size of the shape " + to_string(counts) + " overflows");
  }
  return bytes;
}

SourcePtr record_source(ReaderPtr reader, const Selection& selection, Order order) {
  return std::make_shared<RecordSource>(std::move(reader), selection, order);
}

}  // namespace ndfn::io
