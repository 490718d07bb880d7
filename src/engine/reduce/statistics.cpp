// A block's sums are of the distances from one of its values, so that a large mean costs no digits.
// That takes one pass in vectors. Blocks that it does not suit get a second.
#include "engine/reduce/statistics.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>

#include "base/hot_loop.hpp"
#include "tensor/convert.hpp"
#include "tensor/missing.hpp"
#include "tensor/with_type.hpp"

namespace ndfn::engine {
namespace {

using Quad = math::quad::Real;

constexpr std::size_t summed_block = 16384;
// A block of squares of integers under this has a sum that fits 64 bits.
constexpr double exactly_summed_spread = 0x1p25;

template <class Real>
struct Distances {
  Real origin;
  Real sum = 0;
  Real squares = 0;

  void add(Real value) {
    sum += value - origin;
    squares += (value - origin) * (value - origin);
  }

  [[nodiscard]] Real mean(std::size_t count) const { return origin + sum / count; }
  [[nodiscard]] Real around_mean(std::size_t count) const { return squares - sum * (sum / count); }
};

template <class T>
struct Pass {
  Distances<double> distances;
  T min;
  T max;
};

template <class T>
struct Vector {
  using Type [[gnu::vector_size(32)]] = T;
};

// Unless it `Skips` them, NaN and infinity spoil the sum. The lanes are spelled out, so that every
// instruction set adds in one order.
template <bool Skips, class T>
NDFN_HOT_LOOP Pass<T> one_pass(std::span<const T> values, T any_finite, double origin) {
  using Doubles = Vector<double>::Type;
  using Stored = typename Vector<T>::Type;
  constexpr std::size_t step = 16;
  constexpr std::size_t width = sizeof(Stored) / sizeof(T);
  std::array<Doubles, 2> sums{};
  std::array<Doubles, 2> squares{};
  Stored low = Stored{} + any_finite;
  Stored high = low;
  std::size_t i = 0;
  for (; i + step <= values.size(); i += step) {
    for (std::size_t k = 0; k < step; k += width) {
      Stored stored;
      std::memcpy(&stored, &values[i + k], sizeof stored);
      if (Skips) stored += stored * 0;  // Infinity becomes NaN, which loses each comparison.
      low = stored < low ? stored : low;
      high = stored > high ? stored : high;
    }
    for (std::size_t k = 0; k < step / 4; ++k) {
      Doubles distance;
      for (std::size_t lane = 0; lane < 4; ++lane) distance[lane] = values[i + 4 * k + lane];
      distance -= origin;
      if (Skips) distance = distance * 0 == 0 ? distance : 0;
      sums[k % 2] += distance;
      squares[k % 2] += distance * distance;
    }
  }
  Pass<T> pass{{origin}, any_finite, any_finite};
  for (std::size_t lane = 0; lane < 8; ++lane) {
    pass.distances.sum += sums[lane / 4][lane % 4];
    pass.distances.squares += squares[lane / 4][lane % 4];
    pass.min = std::min(pass.min, T{low[lane % width]});
    pass.max = std::max(pass.max, T{high[lane % width]});
  }
  for (const T value : values.subspan(i)) {
    if (Skips && !std::isfinite(value)) continue;
    pass.distances.add(value);
    pass.min = std::min(pass.min, value);
    pass.max = std::max(pass.max, value);
  }
  return pass;
}

template <class T>
Distances<long double> long_double_pass(std::span<const T> values, long double origin) {
  Distances<long double> distances{origin};
  for (const T value : values) {
    if (std::isfinite(value)) distances.add(value);
  }
  return distances;
}

// From a first pass over values of which `count` are finite.
template <class T>
Moments moments_of(std::span<const T> values, std::size_t count, const Pass<T>& first) {
  const auto from = [&](const auto& distances) {
    return Moments{static_cast<std::int64_t>(count), first.min, first.max,
                   Quad{distances.origin} * count + distances.sum, distances.around_mean(count)};
  };
  // Beyond these, squares would overflow or underflow.
  const double spread = double{first.max} - first.min;
  if (spread > 0x1p500 || (spread < 0x1p-450 && spread > 0))
    return from(long_double_pass(values, long_double_pass(values, 0).mean(count)));
  // An origin far from the mean would let the squares cancel.
  const Distances<double>& distances = first.distances;
  if (distances.squares <= 8 * distances.around_mean(count)) return from(distances);
  return from(one_pass<true>(values, first.min, distances.mean(count)).distances);
}

// Returns how many are finite.
template <class T>
NDFN_HOT_LOOP std::size_t count_others(std::span<const T> values, bool has_missing,
                                       Statistics& to) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  Bits nan = 0;
  Bits inf = 0;
  Bits marked = 0;
  for (const T value : values) {
    nan += std::isnan(value) ? 1 : 0;
    inf += std::fabs(value) == std::numeric_limits<T>::infinity() ? 1 : 0;
    marked += std::bit_cast<Bits>(value) == std::bit_cast<Bits>(missing_mark<T>) ? 1 : 0;
  }
  const Bits missing = has_missing ? marked : 0;
  to.missing += static_cast<std::int64_t>(missing);
  to.nan += static_cast<std::int64_t>(nan - missing);
  to.inf += static_cast<std::int64_t>(inf);
  return values.size() - nan - inf;
}

template <std::floating_point T>
void add_to_sum(std::span<const T> values, Sums& sum) {
  if constexpr (std::same_as<T, double>) {
    sum.add_run(0, values);
  } else {
    std::array<double, 2048> doubles;
    for (std::size_t first = 0; first < values.size(); first += doubles.size()) {
      const std::size_t count = std::min(doubles.size(), values.size() - first);
      to_double(DType::float32, std::as_bytes(values.subspan(first)).data(), count, doubles.data());
      sum.add_run(0, {doubles.data(), count});
    }
  }
}

template <std::floating_point T>
void add_block(std::span<const T> values, bool has_missing, Statistics& to) {
  add_to_sum(values, to.floating_sum);
  if (to.count() == to.finite.count) {  // While all have been finite, these probably are.
    const Pass<T> pass = one_pass<false>(values, values[0], values[0]);
    if (std::isfinite(pass.distances.sum)) {
      to.finite += moments_of(values, values.size(), pass);
      return;
    }
  }
  const std::size_t count = count_others(values, has_missing, to);
  if (count == 0) return;
  const T first = *std::find_if(values.begin(), values.end(), [](T x) { return std::isfinite(x); });
  to.finite += moments_of(values, count, one_pass<true>(values, first, first));
}

void add_block(std::span<const Half> values, bool /*has_missing*/, Statistics& to) {
  std::array<double, summed_block> doubles;
  to_double(DType::float16, std::as_bytes(values).data(), values.size(), doubles.data());
  add_block<double>({doubles.data(), values.size()}, false, to);
}

template <class T>
NDFN_HOT_LOOP void add_block(std::span<const T> values, bool /*has_missing*/, Statistics& to) {
  constexpr bool is_bool = std::same_as<T, StoredBool>;
  using Whole = std::conditional_t<is_bool, std::uint8_t, T>;
  using Unsigned = std::make_unsigned_t<Whole>;
  const auto whole = [](T value) {
    return is_bool ? Whole{std::bit_cast<Whole>(value) != 0} : std::bit_cast<Whole>(value);
  };
  Whole min = whole(values[0]);
  Whole max = min;
  for (const T value : values) {
    min = std::min(min, whole(value));
    max = std::max(max, whole(value));
  }
  // The sums are of the distances from the least value: exact ones, where they fit.
  const auto above = [&](T value) {
    return static_cast<Unsigned>(static_cast<Unsigned>(whole(value)) - static_cast<Unsigned>(min));
  };
  Moments moments{std::ssize(values)};
  if (static_cast<long double>(max) - min < exactly_summed_spread) {
    std::conditional_t<sizeof(T) <= 2, std::uint32_t, std::uint64_t> sum = 0;
    std::conditional_t<sizeof(T) == 1, std::uint32_t, std::uint64_t> squares = 0;
    for (const T value : values) {
      const auto distance = static_cast<std::uint32_t>(above(value));
      sum += distance;
      squares += decltype(sum){distance} * distance;
    }
    moments.sum = sum;
    moments.squares = squares - moments.sum * sum / moments.count;
  } else {
    std::array<double, summed_block> doubles;
    std::transform(values.begin(), values.end(), doubles.begin(), above);
    const std::span<const double> all(doubles.data(), values.size());
    moments = moments_of(all, all.size(), one_pass<false>(all, all[0], all[0]));
  }
  moments.min = min;
  moments.max = max;
  moments.sum += static_cast<Quad>(min) * moments.count;
  to.finite += moments;
}

}  // namespace

void Statistics::add(DType dtype, const std::byte* data, std::size_t count, bool has_missing) {
  for (std::size_t first = 0; first < count; first += summed_block) {
    const std::size_t length = std::min(summed_block, count - first);
    with_type(dtype, [&]<class T>(T /*type*/) {
      add_block(std::span(reinterpret_cast<const T*>(data) + first, length), has_missing, *this);
    });
  }
}

Statistics& Statistics::operator+=(const Statistics& other) {
  missing += other.missing;
  nan += other.nan;
  inf += other.inf;
  finite += other.finite;
  floating_sum += other.floating_sum;
  return *this;
}

double Statistics::sum() const {
  return static_cast<double>(floating_sum.count(0) == 0 ? finite.sum : floating_sum.finite_part(0));
}

double Statistics::mean() const {
  if (floating_sum.count(0) == 0) return finite.mean();
  return static_cast<double>(floating_sum.finite_part(0) / finite.count);
}

}  // namespace ndfn::engine
