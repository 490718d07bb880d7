#include "engine/comparison.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "tensor/copy.hpp"
#include "tensor/with_type.hpp"

namespace ndfn::engine {
namespace {

constexpr std::size_t compared_block = 1024;

template <class Real>
void load_exactly(DType dtype, const std::byte* from, std::size_t count, Real* to) {
  with_type(dtype, [=]<class T>(T /*type*/) {
    using Between = std::conditional_t<std::is_class_v<T>, double, Real>;
    const auto* elements = reinterpret_cast<const T*>(from);
    for (std::size_t i = 0; i < count; ++i) to[i] = static_cast<Between>(elements[i]);
  });
}

bool exceeds_double(DType dtype) {
  return dtype == DType::int64 || dtype == DType::uint64;
}

// The doubles in rising order, counted from zero.
std::int64_t ordinal_of(double value) {
  const auto magnitude = std::bit_cast<std::int64_t>(std::fabs(value));
  return std::signbit(value) ? -magnitude : magnitude;
}

}  // namespace

Comparison::Comparison(DType values, DType references, const Tolerance& tolerance)
    : values_(values), references_(references), tolerance_(tolerance) {
  const auto either_is = [&](DType dtype) { return values == dtype || references == dtype; };
  if (either_is(DType::float16)) {
    to_double_range_ = 0x1p-1008;
    step_length_ = 0x1p-42;
  } else if (either_is(DType::float32)) {
    to_double_range_ = 0x1p-896;
    step_length_ = 0x1p-29;
  } else if (either_is(DType::float64)) {
    to_double_range_ = 1;
  }
}

template <class Real>
Real Comparison::steps(Real value, Real reference) const {
  if (to_double_range_ == 0) return std::fabs(value - reference);
  const std::int64_t a = ordinal_of(static_cast<double>(value) * to_double_range_);
  const std::int64_t b = ordinal_of(static_cast<double>(reference) * to_double_range_);
  const std::uint64_t apart =
      static_cast<std::uint64_t>(std::max(a, b)) - static_cast<std::uint64_t>(std::min(a, b));
  // Unequal numbers are never no steps apart, though the scaling may round them to one.
  return std::max(static_cast<Real>(apart), Real{0.5}) * step_length_;
}

long double Comparison::steps_between(long double value, long double reference) const {
  return std::isfinite(value - reference) ? steps(value, reference) : INFINITY;
}

void Comparison::add(const ScannedTile& tile, Order order) {
  const auto bytes = static_cast<std::size_t>(element_count(tile.box.count)) * size_of(values_);
  if (values_ == references_ && std::memcmp(tile.data[0], tile.data[1], bytes) == 0) return;
  if (exceeds_double(values_) || exceeds_double(references_))
    return add_as<long double>(tile, order);
  add_as<double>(tile, order);
}

template <class Real>
void Comparison::add_as(const ScannedTile& tile, Order order) {
  const auto count = static_cast<std::size_t>(element_count(tile.box.count));
  const bool is_exact = tolerance_.absolute == 0 && tolerance_.relative == 0;
  std::array<Real, compared_block> values;
  std::array<Real, compared_block> references;
  // The tile's worst, and its place in the tile in C order.
  Real value = 0;
  Real reference = 0;
  Real worst = -1;
  std::size_t rank = 0;
  std::int64_t beyond = 0;
  for (std::size_t first = 0; first < count; first += compared_block) {
    const std::size_t length = std::min(compared_block, count - first);
    load_exactly(values_, tile.data[0] + first * size_of(values_), length, values.data());
    load_exactly(references_, tile.data[1] + first * size_of(references_), length,
                 references.data());
    for (std::size_t i = 0; i < length; ++i) {
      const Real a = values[i];
      const Real b = references[i];
      if (a == b || (std::isnan(a) && std::isnan(b))) continue;
      Real badness = INFINITY;
      if (!std::isfinite(a) || !std::isfinite(b)) {
        ++beyond;
      } else if (tolerance_.ulp) {
        badness = steps(a, b);
        beyond += badness > *tolerance_.ulp ? 1 : 0;
      } else {
        const Real distance = std::fabs(a - b);
        const Real allowed = tolerance_.absolute + tolerance_.relative * std::fabs(b);
        badness = is_exact ? distance : distance / allowed;
        beyond += distance > allowed ? 1 : 0;
      }
      if (badness < worst) continue;
      const std::size_t place = rank_in_c_order(tile.box, order, first + i);
      if (badness > worst || place < rank)
        std::tie(value, reference, worst, rank) = std::tuple(a, b, badness, place);
    }
  }
  beyond_ += beyond;
  if (worst >= 0) consider({position_at(tile.box, rank), value, reference, worst});
}

void Comparison::consider(const Mismatch& mismatch) {
  if (!worst_ || mismatch.badness > worst_->badness ||
      (mismatch.badness == worst_->badness && precedes(mismatch.position, worst_->position))) {
    worst_ = mismatch;
  }
}

Comparison& Comparison::operator+=(const Comparison& other) {
  beyond_ += other.beyond_;
  if (other.worst_) consider(*other.worst_);
  return *this;
}

}  // namespace ndfn::engine
