#include "io/cf/complex_packing.hpp"

#include <algorithm>
#include <cmath>

#include "io/cf/packing.hpp"
#include "io/cf/padding.hpp"
#include "tensor/copy.hpp"
#include "tensor/missing.hpp"

namespace ndfn::io {
namespace {

struct ComplexPacking {
  std::vector<std::complex<double>> missing;
  double scale;
  double offset;

  [[nodiscard]] bool is_scaled() const { return scale != 1 || offset != 0; }
};

template <class T>
bool has_nan_part(std::complex<T> z) {
  return std::isnan(z.real()) || std::isnan(z.imag());
}

template <class T>
void unpack_in_place(std::span<std::complex<T>> values, const ComplexPacking& packing) {
  for (std::complex<T>& z : values) {
    const auto is_same = [z](std::complex<double> mark) {
      return z == std::complex<T>(mark) || (has_nan_part(z) && has_nan_part(mark));
    };
    if (std::ranges::any_of(packing.missing, is_same)) {
      z = {missing_mark<T>, missing_mark<T>};
    } else if (packing.is_scaled()) {
      z = std::complex<T>(std::complex<double>(z) * packing.scale + packing.offset);
    }
  }
}

Storage with_room_for_copy(Storage storage) {
  storage.overhead.per_element += static_cast<std::int64_t>(size_of(storage.dtype));
  return storage;
}

class UnpackedComplexSource final : public Source {
 public:
  UnpackedComplexSource(SourcePtr stored, ComplexPacking packing)
      : Source(with_room_for_copy(stored->storage())),
        stored_(std::move(stored)),
        packing_(std::move(packing)) {}

  TileView read(const Box& box, Buffer& buffer) const override {
    thread_local Buffer stored_buffer;
    const auto count = static_cast<std::size_t>(element_count(box.count));
    std::byte* values = buffer.reserve(count * size_of(dtype()));
    pack_elements(stored_->read(box, stored_buffer), box.count, size_of(dtype()), Order::c, values);
    if (dtype() == DType::complex64) {
      unpack_in_place<float>({reinterpret_cast<std::complex<float>*>(values), count}, packing_);
    } else {
      unpack_in_place<double>({reinterpret_cast<std::complex<double>*>(values), count}, packing_);
    }
    return {values, Layout::contiguous(box.count).strides};
  }

 private:
  SourcePtr stored_;
  ComplexPacking packing_;
};

}  // namespace

void unpack_complex(std::span<const Attribute> attributes, const Dims& full_shape,
                    OpenArray& array) {
  const Packing of_parts = packing_of(attributes, DType::float64, false);
  ComplexPacking packing{{}, of_parts.scale.value_or(1), of_parts.offset.value_or(0)};
  for (const Attribute& attribute : attributes) {
    if (attribute.name != "_FillValue" && attribute.name != "missing_value") continue;
    for (const long double real : numbers_in(attribute))
      packing.missing.emplace_back(static_cast<double>(real));
    for (const Scalar& value : attribute.values) {
      if (const auto* z = std::get_if<std::complex<double>>(&value)) packing.missing.push_back(*z);
    }
  }
  const bool is_short = full_shape != array.source->shape();
  array.has_missing = !packing.missing.empty() || is_short;
  if (!packing.missing.empty() || packing.is_scaled())
    array.source = std::make_shared<UnpackedComplexSource>(array.source, std::move(packing));
  if (is_short) array.source = padded_source(array.source, full_shape);
}

}  // namespace ndfn::io
