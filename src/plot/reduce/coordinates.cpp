#include "plot/reduce/coordinates.hpp"

#include "io/cf/packing.hpp"
#include "plot/reduce/tally.hpp"

namespace ndfn::plot {

Coordinates::Coordinates(const io::Variable& dimension) : source_(dimension.values) {
  // The default fill of a short integer is also a likely coordinate.
  const DType stored = source_->dtype();
  const io::Packing packing = io::packing_of(dimension.attributes, stored, size_of(stored) > 2);
  if (packing.is_scaled() || packing.dtype != stored) {
    source_ = io::unpacked_source(source_, packing);
  } else {
    missing_ = packing.missing;  // unpacking would refuse times in nanoseconds
  }
}

void Coordinates::load(std::int64_t block) const {
  const std::int64_t start = block * block_length;
  const std::int64_t count = std::min(block_length, source_->shape()[0] - start);
  Buffer buffer;
  const TileView view = source_->read({{start}, {count}, {1}}, buffer);
  values_.resize(count);
  with_type(source_->dtype(), [&]<class T>(T /*type*/) {
    for (std::int64_t i = 0; i < count; ++i)
      values_[i] = number_of(reinterpret_cast<const T*>(view.data)[i * view.strides[0]]);
  });
  for (const Real mark : missing_) std::replace(values_.begin(), values_.end(), mark, Real{NAN});
  block_ = block;
}

}  // namespace ndfn::plot
