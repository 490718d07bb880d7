#include "tensor/sources.hpp"

#include <algorithm>
#include <cstdlib>

#include "tensor/copy.hpp"

namespace ndfn {
namespace {

std::ptrdiff_t bytes_of(std::int64_t elements, DType dtype) {
  return elements * static_cast<std::ptrdiff_t>(size_of(dtype));
}

class MemorySource final : public Source {
 public:
  MemorySource(DType dtype, const std::byte* base, const Layout& layout,
               std::shared_ptr<const void> owner)
      : Source({dtype, layout, {}, false, true}), base_(base), owner_(std::move(owner)) {}

  TileView read(const Box& box, Buffer& /*buffer*/) const override {
    const Layout& layout = storage().layout;
    TileView view{base_ + bytes_of(layout.offset, dtype()), {}};
    for (std::size_t axis = 0; axis < box.start.size(); ++axis) {
      view.data += bytes_of(box.start[axis] * layout.strides[axis], dtype());
      view.strides.push_back(box.step[axis] * layout.strides[axis]);
    }
    return view;
  }

 private:
  const std::byte* base_;
  std::shared_ptr<const void> owner_;
};

Storage mapped_storage(const Storage& base, const AxisMap& map) {
  Storage storage = base;
  storage.layout = map.apply(base.layout);
  storage.chunks = {};
  if (base.chunks.empty()) return storage;
  for (std::size_t axis = 0; axis < map.shape.size(); ++axis) {
    const bool moves = map.axes[axis] != AxisMap::no_axis;
    const std::int64_t chunk = moves ? base.chunks[map.axes[axis]] : 1;
    storage.chunks.push_back((chunk - 1) / (moves ? std::abs(map.steps[axis]) : 1) + 1);
  }
  return storage;
}

class MappedSource final : public Source {
 public:
  MappedSource(SourcePtr base, const AxisMap& map)
      : Source(mapped_storage(base->storage(), map)), base_(std::move(base)), map_(map) {}

  // The base is always read forwards; a reversed axis is turned round in the view.
  TileView read(const Box& box, Buffer& buffer) const override {
    Box under = Box::whole(Dims::filled(map_.origin.size(), 1));
    under.start = map_.origin;
    for (std::size_t axis = 0; axis < box.start.size(); ++axis) {
      const std::int64_t to = map_.axes[axis];
      if (to == AxisMap::no_axis) continue;
      const std::int64_t step = map_.steps[axis] * box.step[axis];
      under.start[to] += box.start[axis] * map_.steps[axis];
      under.start[to] += std::min<std::int64_t>((box.count[axis] - 1) * step, 0);
      under.count[to] = box.count[axis];
      under.step[to] = std::abs(step);
    }
    const TileView forwards = base_->read(under, buffer);
    TileView view{forwards.data, {}};
    for (std::size_t axis = 0; axis < box.start.size(); ++axis) {
      const std::int64_t to = map_.axes[axis];
      const std::int64_t stride = to == AxisMap::no_axis ? 0 : forwards.strides[to];
      const bool reversed = map_.steps[axis] < 0;
      if (reversed) view.data += bytes_of((box.count[axis] - 1) * stride, dtype());
      view.strides.push_back(reversed ? -stride : stride);
    }
    return view;
  }

 private:
  SourcePtr base_;
  AxisMap map_;
};

}  // namespace

SourcePtr memory_source(DType dtype, const std::byte* base, const Layout& layout,
                        std::shared_ptr<const void> owner) {
  return std::make_shared<MemorySource>(dtype, base, layout, std::move(owner));
}

SourcePtr number_source(double value) {
  const auto owner = std::make_shared<double>(value);
  return memory_source(DType::float64, reinterpret_cast<const std::byte*>(owner.get()), {}, owner);
}

SourcePtr number_source(std::complex<double> value) {
  const auto owner = std::make_shared<std::complex<double>>(value);
  return memory_source(DType::complex128, reinterpret_cast<const std::byte*>(owner.get()), {},
                       owner);
}

Order stored_order(const Source& source) {
  return order_of(source.storage().layout).value_or(Order::c);
}

SourcePtr load_source(const Source& source) {
  const std::int64_t count = element_count(source.shape());
  const Order order = stored_order(source);
  const auto owner = std::make_shared<Buffer>();
  std::byte* copy = owner->reserve(static_cast<std::size_t>(bytes_of(count, source.dtype())));
  if (count > 0) {
    Buffer buffer;
    const TileView view = source.read(Box::whole(source.shape()), buffer);
    pack_elements(view, source.shape(), size_of(source.dtype()), order, copy);
  }
  return memory_source(source.dtype(), copy, Layout::contiguous(source.shape(), order), owner);
}

SourcePtr mapped_source(SourcePtr base, const AxisMap& map) {
  return std::make_shared<MappedSource>(std::move(base), map);
}

SourcePtr sliced_source(const SourcePtr& base, const Indices& indices) {
  return mapped_source(base, AxisMap::slicing(base->shape(), indices));
}

SourcePtr broadcast_source(const SourcePtr& base, const Dims& shape) {
  if (base->shape() == shape) return base;
  return mapped_source(base, AxisMap::broadcasting(base->shape(), shape));
}

}  // namespace ndfn
