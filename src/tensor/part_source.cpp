#include "tensor/part_source.hpp"

#include <algorithm>
#include <cmath>

#include "tensor/copy.hpp"
#include "tensor/missing.hpp"
#include "tensor/sources.hpp"

namespace ndfn {
namespace {

template <class T>
T part_of(std::complex<T> z, ComplexPart part) {
  if (part == ComplexPart::real || is_missing_mark(z.real())) return z.real();
  if (part == ComplexPart::imag) return z.imag();
  return part == ComplexPart::abs ? std::abs(z) : std::arg(z);
}

Storage storage_of_part(Storage storage) {
  storage.overhead.per_element += 2 * static_cast<std::int64_t>(size_of(storage.dtype));
  storage.dtype = part_type(storage.dtype);
  return storage;
}

class PartSource final : public Source {
 public:
  PartSource(SourcePtr array, ComplexPart part)
      : Source(storage_of_part(array->storage())), array_(std::move(array)), part_(part) {}

  TileView read(const Box& box, Buffer& buffer) const override {
    thread_local Buffer whole;
    thread_local Buffer lined_up;
    const auto count = static_cast<std::size_t>(element_count(box.count));
    const std::size_t size = size_of(array_->dtype());
    const Order order = stored_order(*this);
    std::byte* from = lined_up.reserve(count * size);
    pack_elements(array_->read(box, whole), box.count, size, order, from);
    std::byte* to = buffer.reserve(count * size_of(dtype()));
    const auto take = [&]<class T>(T* parts) {
      const auto* elements = reinterpret_cast<const std::complex<T>*>(from);
      std::transform(elements, elements + count, parts,
                     [this](std::complex<T> z) { return part_of(z, part_); });
    };
    dtype() == DType::float32 ? take(reinterpret_cast<float*>(to))
                              : take(reinterpret_cast<double*>(to));
    return {to, Layout::contiguous(box.count, order).strides};
  }

 private:
  SourcePtr array_;
  ComplexPart part_;
};

}  // namespace

SourcePtr part_source(SourcePtr array, ComplexPart part) {
  return std::make_shared<PartSource>(std::move(array), part);
}

}  // namespace ndfn
