// A block's sums are of the distances from one of its values, so that a large mean costs no digits.
// That takes one pass in vectors. Blocks that it does not suit get a second.
#include "engine/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "tensor/convert.hpp"
#include "tensor/hot_loop.hpp"
#include "tensor/missing.hpp"
#include "tensor/with_type.hpp"

namespace ndfn::engine {
namespace {

using Quad = math::quad::Real;

constexpr std::size_t summed_block = 4096;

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

// The lanes are spelled out, so that every instruction set adds in one order.
template <class T>
NDFN_HOT_LOOP Pass<T> one_pass(const T* values, std::size_t count, double origin) {
  using Doubles = Vector<double>::Type;
  using Stored = typename Vector<T>::Type;
  constexpr std::size_t step = 8;
  std::array<Doubles, 2> sums{};
  std::array<Doubles, 2> squares{};
  std::array<Stored, step * sizeof(T) / sizeof(Stored)> low;
  low.fill(Stored{} + values[0]);
  auto high = low;
  std::size_t i = 0;
  for (; i + step <= count; i += step) {
    for (std::size_t k = 0; k < low.size(); ++k) {
      Stored stored;
      std::memcpy(&stored, values + i + 4 * k, sizeof stored);
      low[k] = low[k] < stored ? low[k] : stored;
      high[k] = high[k] > stored ? high[k] : stored;
    }
    for (std::size_t k = 0; k < 2; ++k) {
      const T* four = values + i + 4 * k;
      const Doubles distance = Doubles{four[0], four[1], four[2], four[3]} - origin;
      sums[k] += distance;
      squares[k] += distance * distance;
    }
  }
  Pass<T> pass{{origin}, values[0], values[0]};
  for (std::size_t lane = 0; lane < step; ++lane) {
    constexpr std::size_t width = sizeof(Stored) / sizeof(T);
    pass.distances.sum += sums[lane / 4][lane % 4];
    pass.distances.squares += squares[lane / 4][lane % 4];
    pass.min = std::min(pass.min, T{low[lane / width][lane % width]});
    pass.max = std::max(pass.max, T{high[lane / width][lane % width]});
  }
  for (; i < count; ++i) {
    pass.distances.add(values[i]);
    pass.min = std::min(pass.min, values[i]);
    pass.max = std::max(pass.max, values[i]);
  }
  return pass;
}

template <class T>
Distances<long double> wide_pass(std::span<const T> values, long double origin) {
  Distances<long double> distances{origin};
  for (const T value : values) distances.add(value);
  return distances;
}

// For finite values, and a first pass over them.
template <class T>
Moments moments_of(std::span<const T> values, const Pass<T>& first) {
  const std::size_t count = values.size();
  const auto from = [&](const auto& distances) {
    return Moments{static_cast<std::int64_t>(count), first.min, first.max,
                   Quad{distances.origin} * count + distances.sum, distances.around_mean(count)};
  };
  // Beyond these, squares would overflow or underflow.
  const double spread = double{first.max} - first.min;
  if (spread > 0x1p500 || (spread < 0x1p-450 && spread > 0))
    return from(wide_pass(values, wide_pass(values, 0).mean(count)));
  // An origin far from the mean would let the squares cancel.
  const Distances<double>& distances = first.distances;
  if (distances.squares <= 8 * distances.around_mean(count)) return from(distances);
  return from(one_pass(values.data(), count, distances.mean(count)).distances);
}

template <class T>
NDFN_HOT_LOOP void count_non_finite(std::span<const T> values, bool has_gaps, Statistics& to) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  Bits nan = 0;
  Bits inf = 0;
  Bits marked = 0;
  for (const T value : values) {
    nan += value != value ? 1 : 0;
    inf += std::fabs(value) == std::numeric_limits<T>::infinity() ? 1 : 0;
    marked += std::bit_cast<Bits>(value) == std::bit_cast<Bits>(missing_mark<T>) ? 1 : 0;
  }
  const Bits missing = has_gaps ? marked : 0;
  to.missing += static_cast<std::int64_t>(missing);
  to.nan += static_cast<std::int64_t>(nan - missing);
  to.inf += static_cast<std::int64_t>(inf);
}

template <std::floating_point T>
void add_block(std::span<const T> values, bool has_gaps, Statistics& to) {
  if (const Pass<T> pass = one_pass(values.data(), values.size(), values[0]);
      std::isfinite(pass.distances.sum)) {
    to.finite += moments_of(values, pass);
    return;
  }
  count_non_finite(values, has_gaps, to);
  std::array<T, summed_block> finite;
  std::size_t count = 0;
  for (const T value : values) {
    finite[count] = value;
    count += std::isfinite(value) ? 1 : 0;
  }
  if (count > 0)
    to.finite += moments_of<T>({finite.data(), count}, one_pass(finite.data(), count, finite[0]));
}

// A double may not hold these, but it holds their distances from the least well enough.
template <std::integral T>
requires(sizeof(T) == 8) void add_block(std::span<const T> values, bool /*has_gaps*/,
                                        Statistics& to) {
  T min = values[0];
  T max = values[0];
  for (const T value : values) {
    min = std::min(min, value);
    max = std::max(max, value);
  }
  std::array<double, summed_block> above;
  for (std::size_t i = 0; i < values.size(); ++i)
    above[i] = static_cast<std::uint64_t>(values[i]) - static_cast<std::uint64_t>(min);
  const Moments moments = moments_of<double>({above.data(), values.size()},
                                             one_pass(above.data(), values.size(), above[0]));
  to.finite += {moments.count, static_cast<long double>(min), static_cast<long double>(max),
                moments.sum + static_cast<Quad>(min) * moments.count, moments.squares};
}

}  // namespace

// By Chan, Golub and LeVeque's formula.
Moments& Moments::operator+=(const Moments& other) {
  if (count > 0 && other.count > 0) {
    const Quad ours = count;
    const Quad theirs = other.count;
    const Quad apart = other.sum * ours - sum * theirs;
    squares += apart * apart / (ours * theirs * (ours + theirs));
  }
  count += other.count;
  min = std::min(min, other.min);
  max = std::max(max, other.max);
  sum += other.sum;
  squares += other.squares;
  return *this;
}

double Moments::mean() const {
  return static_cast<double>(sum / count);
}

double Moments::deviation() const {
  return static_cast<double>(math::quad::sqrt(squares / count));
}

void Statistics::add(DType dtype, const std::byte* data, std::size_t count, bool has_gaps) {
  for (std::size_t first = 0; first < count; first += summed_block) {
    const std::size_t length = std::min(summed_block, count - first);
    with_type(dtype, [&]<class T>(T /*type*/) {
      const std::byte* block = data + first * sizeof(T);
      if constexpr (std::floating_point<T> || sizeof(T) == 8) {
        add_block<T>({reinterpret_cast<const T*>(block), length}, has_gaps, *this);
      } else {
        std::array<double, summed_block> widened;
        widen(dtype, block, length, widened.data());
        add_block<double>({widened.data(), length}, has_gaps, *this);
      }
    });
  }
}

Statistics& Statistics::operator+=(const Statistics& other) {
  missing += other.missing;
  nan += other.nan;
  inf += other.inf;
  finite += other.finite;
  return *this;
}

}  // namespace ndfn::engine
