#include "io/cf/padding.hpp"

#include <algorithm>

#include "io/array_info.hpp"
#include "io/records/boxes.hpp"
#include "tensor/convert.hpp"
#include "tensor/copy.hpp"
#include "tensor/missing.hpp"

namespace ndfn::io {
namespace {

Storage padded_storage(Storage storage, const Dims& shape) {
  storage.layout = Layout::contiguous(shape);
  storage.overhead.per_element += static_cast<std::int64_t>(size_of(storage.dtype));
  return storage;
}

class PaddedSource final : public Source {
 public:
  PaddedSource(SourcePtr base, const Dims& shape)
      : Source(padded_storage(base->storage(), shape)), base_(std::move(base)) {}

  TileView read(const Box& box, Buffer& buffer) const override {
    Box present = box;
    for (std::size_t axis = 0; axis < box.count.size(); ++axis) {
      const std::int64_t left = std::max<std::int64_t>(base_->shape()[axis] - box.start[axis], 0);
      present.count[axis] = std::min(box.count[axis], (left + box.step[axis] - 1) / box.step[axis]);
    }
    if (present == box) return base_->read(box, buffer);

    const std::size_t size = size_of(dtype());
    const auto count = static_cast<std::size_t>(element_count(box.count));
    const Dims strides = Layout::contiguous(box.count).strides;
    std::byte* data = buffer.reserve(count * size);
    store_as(&missing_mark<double>, 1, dtype(), data);
    repeat_element(data, count, size, data);
    if (element_count(present.count) == 0) return {data, strides};
    Buffer read_buffer;
    TileView part = base_->read(present, read_buffer);
    for (std::int64_t& stride : part.strides) stride *= static_cast<std::int64_t>(size);
    copy_records(part.data, part.strides, data, byte_strides(box.count, Order::c, size),
                 present.count, size);
    return {data, strides};
  }

 private:
  SourcePtr base_;
};

}  // namespace

SourcePtr padded_source(SourcePtr base, const Dims& shape) {
  return std::make_shared<PaddedSource>(std::move(base), shape);
}

}  // namespace ndfn::io
