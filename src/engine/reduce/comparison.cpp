#include "engine/reduce/comparison.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstring>

#include "base/hot_loop.hpp"
#include "tensor/convert.hpp"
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

// Counts the steps of the coarser floating type between two numbers. Scaled so that its least
// normal number is a double's, its steps are a fixed number of a double's, which the bits count.
class Steps {
 public:
  Steps(DType a, DType b) {
    if (a == DType::float16 || b == DType::float16) {
      scale_ = 0x1p-1008;
      length_ = 0x1p-42;
    } else if (part_type(a) == DType::float32 || part_type(b) == DType::float32) {
      scale_ = 0x1p-896;
      length_ = 0x1p-29;
    }
  }

  // For unequal numbers, which are never no steps apart, though the scaling may round them to one.
  template <class Real>
  Real operator()(Real a, Real b) const {
    const auto x = static_cast<double>(a) * scale_;
    const auto y = static_cast<double>(b) * scale_;
    const double apart =
        (half_of(x, 32) - half_of(y, 32)) * 0x1p32 + (half_of(x, 0) - half_of(y, 0));
    return std::max(std::fabs(apart), 0.5) * length_;
  }

  // The length of a step at this size.
  [[nodiscard]] double at(double size) const {
    const int exponent = std::ilogb(std::clamp(size, DBL_MIN / scale_, DBL_MAX));
    return std::ldexp(DBL_EPSILON / length_, exponent);
  }

 private:
  // 32 bits of its magnitude as a whole number, with its sign, in a form that vectorises.
  static double half_of(double x, int shift) {
    const std::uint64_t bits = std::bit_cast<std::uint64_t>(std::fabs(x)) >> shift & UINT32_MAX;
    return std::copysign(
        std::bit_cast<double>(bits | std::bit_cast<std::uint64_t>(0x1p52)) - 0x1p52, x);
  }

  double scale_ = 1;
  double length_ = 1;
};

// Sets each pair's badness, or -1 if it is equal, and returns how many are over the limit.
// `measure` gives it for finite numbers. There are no branches, since none could be predicted.
template <class Real, class Measure>
NDFN_HOT_LOOP std::int64_t judge_all(const Real* values, const Real* references, std::size_t count,
                                     Real* __restrict badness, Measure measure, double limit) {
  constexpr Real infinity = std::numeric_limits<Real>::infinity();
  std::int64_t beyond = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Real a = values[i];
    const Real b = references[i];
    const Real measured = measure(a, b);
    const Real of_unequal = std::isnan(measured + a * 0 + b * 0) ? infinity : measured;
    const Real of_nan = std::isnan(b) ? -1 : infinity;
    badness[i] = a == b ? -1 : std::isnan(a) ? of_nan : of_unequal;
    beyond += badness[i] > limit ? 1 : 0;
  }
  return beyond;
}

// Or -1 if the two are equal. Any number with a NaN part is NaN.
double complex_badness(std::complex<double> a, std::complex<double> b, const Tolerance& tolerance,
                       const Steps& steps) {
  const auto is_nan = [](auto z) { return std::isnan(z.real()) || std::isnan(z.imag()); };
  if (a == b || (is_nan(a) && is_nan(b))) return -1;
  const double size = std::min(std::abs(b), DBL_MAX);
  const double unit =
      tolerance.ulp ? steps.at(size) : tolerance.least_unit() + tolerance.relative * size;
  const double badness = std::abs(a - b) / unit;
  return std::isnan(badness) ? INFINITY : std::max(badness, DBL_TRUE_MIN);
}

}  // namespace

Comparison::Comparison(DType values, DType references, bool are_whole, const Tolerance& tolerance)
    : values_(values), references_(references), are_whole_(are_whole), tolerance_(tolerance) {}

long double Comparison::steps_between(std::complex<long double> value,
                                      std::complex<long double> reference) const {
  const long double distance = std::abs(value - reference);
  if (!std::isfinite(distance)) return INFINITY;
  const Steps steps(values_, references_);
  if (has_complex()) return distance / steps.at(static_cast<double>(std::abs(reference)));
  return are_whole_ ? distance : steps(value.real(), reference.real());
}

void Comparison::add(const ScannedTile& tile, Order order) {
  const auto bytes = static_cast<std::size_t>(element_count(tile.box.count)) * size_of(values_);
  if (values_ == references_ && std::memcmp(tile.data[0], tile.data[1], bytes) == 0) return;
  if (has_complex()) return add_complex(tile, order);
  if (exceeds_double(values_) || exceeds_double(references_))
    return add_as<long double>(tile, order);
  add_as<double>(tile, order);
}

template <class Real>
void Comparison::add_as(const ScannedTile& tile, Order order) {
  const auto count = static_cast<std::size_t>(element_count(tile.box.count));
  const auto by_distance = [absolute = tolerance_.least_unit(), relative = tolerance_.relative](
                               Real a, Real b) {
    return std::fabs(a - b) / (absolute + relative * std::fabs(b));
  };
  const double limit = tolerance_.limit();
  std::array<Real, compared_block> values;
  std::array<Real, compared_block> references;
  std::array<Real, compared_block> badness;
  for (std::size_t first = 0; first < count; first += compared_block) {
    const std::size_t length = std::min(compared_block, count - first);
    load_exactly(values_, tile.data[0] + first * size_of(values_), length, values.data());
    load_exactly(references_, tile.data[1] + first * size_of(references_), length,
                 references.data());
    const auto judged = [&](auto measure) {
      return judge_all(values.data(), references.data(), length, badness.data(), measure, limit);
    };
    beyond_ +=
        tolerance_.ulp && !are_whole_ ? judged(Steps(values_, references_)) : judged(by_distance);
    consider_worst<Real>({badness.data(), length}, tile, order, first,
                         [&](std::size_t i) { return std::pair(values[i], references[i]); });
  }
}

void Comparison::add_complex(const ScannedTile& tile, Order order) {
  const auto count = static_cast<std::size_t>(element_count(tile.box.count));
  const Steps steps(values_, references_);
  std::array<std::array<double, compared_block>, 4> parts{};
  const auto pair_at = [&](std::size_t i) {
    return std::pair(std::complex(parts[0][i], parts[1][i]),
                     std::complex(parts[2][i], parts[3][i]));
  };
  std::array<double, compared_block> badness;
  for (std::size_t first = 0; first < count; first += compared_block) {
    const std::size_t length = std::min(compared_block, count - first);
    for (const std::size_t side : {0, 1}) {
      const DType dtype = side == 0 ? values_ : references_;
      for (std::size_t part = 0; part < part_count(dtype); ++part) {
        part_to_double(dtype, part, tile.data[side] + first * size_of(dtype), length,
                       parts[2 * side + part].data());
      }
    }
    for (std::size_t i = 0; i < length; ++i) {
      const auto [a, b] = pair_at(i);
      badness[i] = complex_badness(a, b, tolerance_, steps);
      beyond_ += badness[i] > tolerance_.limit() ? 1 : 0;
    }
    consider_worst<double>({badness.data(), length}, tile, order, first, pair_at);
  }
}

template <class Real, class PairAt>
void Comparison::consider_worst(std::span<const Real> badness, const ScannedTile& tile, Order order,
                                std::size_t first, PairAt pair_at) {
  Real most = worst_ ? static_cast<Real>(worst_->badness) : 0;
  std::size_t at = badness.size();
  std::size_t least_rank = SIZE_MAX;
  for (std::size_t i = 0; i < badness.size(); ++i) {
    if (!(badness[i] >= most)) continue;
    const std::size_t rank = rank_in_c_order(tile.box, order, first + i);
    if (badness[i] > most || rank < least_rank)
      std::tie(most, at, least_rank) = std::tuple(badness[i], i, rank);
  }
  if (at == badness.size()) return;
  const auto [value, reference] = pair_at(at);
  consider({position_at(tile.box, least_rank), value, reference, most});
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
