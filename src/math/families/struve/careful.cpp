// Struve's functions in ball arithmetic, by the series of kernel_struve.hpp. At a large x, the
// Bessel function beside the series in 1 / x^2 is Y_v for H, and I_|v| for L (DLMF 11.6.2).
#include "math/families/struve/careful.hpp"

#include "math/families/bessel/careful.hpp"
#include "math/families/modified_bessel/careful.hpp"
#include "math/families/modified_bessel/careful_methods.hpp"
#include "math/families/struve/kernel_struve.hpp"
#include "math/families/summation/careful_edges.hpp"
#include "math/families/summation/careful_series.hpp"

namespace ndfn::math::struve {
namespace {

template <Kind K>
using KernelOf = std::conditional_t<K == Kind::h, Struve, Modstruve>;

bool is_far_out(LongDouble v, LongDouble x) {
  return x > 200 && x * x > 400 * std::fabs(v);
}

Found by_power_series(Kind kind, const Ball& v, double x, const Effort& effort) {
  const int sign = kind == Kind::h ? -1 : 1;
  const Ball half = Ball(x) * 0.5L;
  const Ball c = v + 1.5L;
  if (is_pole(c)) {
    return sum_of({{}, {1 - v, 1}, half * half * sign}, effort) * effort.over_gamma(1 - v) *
           effort.power(half, -v) * exactly((c * 0.5L).is_whole() ? sign : 1);
  }
  const Found sum = sum_of({{}, {c, 1.5L}, half * half * sign}, effort);
  return sum ? sum * effort.over_gamma(c) * effort.over_gamma(1.5L) * effort.power(half, v + 1)
             : sum;
}

// H - Y, or I - L.
Found by_inverse_powers(Kind kind, const Ball& v, double x, const Effort& effort) {
  const Ball half = Ball(x) * 0.5L;
  const PowerSeries series{{0.5L, 0.5L - v}, {}, kind == Kind::h ? -1 : 1, half * half, true};
  return sum_of(series, effort) * effort.over_gamma(v + 0.5L) * effort.over_gamma(0.5L) *
         effort.power(half, v - 1);
}

// H is then its series in 1 / x^2, but for e^(-x / 4) of it.
bool is_algebraic(Kind kind, LongDouble v, LongDouble x) {
  return kind == Kind::h && v > 400 && is_far_out(v, x);
}

Found precisely(Kind kind, const Ball& v, double x, const Effort& effort) {
  if (is_algebraic(kind, v.rough(), x)) return by_inverse_powers(kind, v, x, effort);
  return is_far_out(v.rough(), x) && x > 1000 ? std::nullopt : by_power_series(kind, v, x, effort);
}

Found from_bessel(Kind kind, const Ball& exact_v, double x, const Effort& effort) {
  const LongDouble v = exact_v.rough();
  // The order is needed to 2^-60, and more finely beside a half-integer where Y_-v is huge.
  const bool is_rounded = !is_zero(exact_v - v) && std::fabs(v) > 8;
  if (!is_far_out(v, x) || is_rounded) return std::nullopt;
  const Found rest = by_inverse_powers(kind, exact_v, x, effort);
  if (kind == Kind::l) {
    const auto [factor, exponent] = modified_bessel::scaled_value<LongDouble>(
        modified_bessel::Kind::i, modified_bessel::Form::plain, std::fabs(v), x);
    if (!std::isfinite(factor + exponent)) return std::nullopt;
    return effort.sum(Term{factor, exponent}, v < 0 ? rest * exactly(-1) : exactly(0));
  }
  const LongDouble y = bessel::yv_l(v, x);
  if (std::isnan(y)) return std::nullopt;
  // Beyond these sizes it is right only in sign, and is the greater part if it is huge.
  return std::fabs(y) > 1e3800L ? exactly(std::clamp(y, -1e4000L, 1e4000L))
                                : effort.sum(exactly(y), rest);
}

// By DLMF 11.4.27 and 11.4.31, from the orders below.
template <int Order>
Method derivative_of(Found (*function)(Kind, const Ball&, double, const Effort&), Kind kind,
                     double v, double x) {
  return [=](const Effort& effort, const Ball& move) {
    const Ball order = v + move;
    Found f = function(kind, order, x, effort);
    if (Order == 0 || !f) return f;
    const Found lower = function(kind, order - 1, x, effort);
    if (Order == 1) return effort.sum(lower, effort.over(f * exactly(-order), x));
    const Found inner = effort.sum(lower * exactly(1 - 2 * order),
                                   effort.over(f * exactly(order * (order + 1)), x));
    return effort.sum(function(kind, order - 2, x, effort), effort.over(inner, x));
  };
}

template <int Order>
Methods methods_of(Kind kind, double v, double x) {
  return {derivative_of<Order>(precisely, kind, v, x),
          derivative_of<Order>(from_bessel, kind, v, x)};
}

// Differences would lose the derivative where Y_v overflows, and beside v = 0, where I_v is flat.
double far_out_in_v(Kind kind, double v, double x) {
  const Methods rest{derivative_of<0>(by_inverse_powers, kind, v, x), nullptr};
  const double of_rest = v < 1 ? derivative_by(rest, infinity, std::fabs(v)) : 0;
  if (kind == Kind::h) {
    const double of_y = bessel::careful_order_derivative<bessel::Kind::y>(v, x);
    return std::isinf(of_y) ? of_y : of_y + of_rest;
  }
  const LongDouble of_i = modified_bessel::bessel_l(
      modified_bessel::Kind::i, modified_bessel::Form::plain, Part::in_parameter, std::fabs(v), x);
  return static_cast<double>((v < 0 ? -of_i : of_i) - of_rest);
}

// The function starts as a power of x, whose derivative is 0, finite or infinite there.
template <Kind K, int Order>
double at_origin(double v) {
  const bool is_bessel = v < -1 && is_whole(v + 0.5L);
  const LongDouble power = is_bessel ? -v : v + 1.0L;
  const double near = careful_struve<K, Order>(v, 0x1p-500);
  if (power == Order || (power == 0 && Order == 2)) return near;
  return power > Order || (is_whole(power) && power >= 0) ? 0 : std::copysign(infinity, near);
}

}  // namespace

template <Kind K, int Order>
double careful_struve(double v, double x) {
  if (std::signbit(x) && std::isfinite(v) && is_whole(v))
    return (is_odd(v) == (Order == 1) ? -1 : 1) * careful_struve<K, Order>(v, -x);
  if (const auto edge = edge_of<KernelOf<K>>(v, x)) {
    if (Order == 0 || std::isnan(*edge) || std::isinf(v)) return *edge;
    if (x == 0) return at_origin<K, Order>(v);
  }
  // The first term has no such derivative, and the orders below would cancel (DLMF 11.4.32, 33).
  if constexpr (Order > 0) {
    constexpr int sign = K == Kind::h ? -1 : 1;
    if (v == -1) return sign * careful_struve<K, Order>(1, x);
    if (v == 0 && Order == 2) return sign * careful_struve<K, 1>(1, x);
  }
  if (K == Kind::l && x > std::fabs(v) + 800) return infinity;
  // H goes as x^(v - 1).
  if (std::isinf(x)) {
    return v < Order + 1   ? 0
           : v > Order + 1 ? infinity
           : Order == 1    ? 2 / (3 * std::numbers::pi)
                           : 4 / (15 * std::numbers::pi);
  }
  return value_by(methods_of<Order>(K, v, x));
}

template <Kind K>
double careful_struve_in_v(double v, double x) {
  const auto edge = edge_of<KernelOf<K>>(v, x);
  if (x < 0 || (edge && std::isnan(*edge))) return not_a_number;
  if (x == 0 || std::isinf(x) || std::isinf(v)) return *edge == 0 && v > -1 ? 0 : not_a_number;
  // It is about -asinh(v / x) I_v(x).
  if (K == Kind::l && x - std::fabs(v) + std::log(std::fabs(v / LongDouble{x})) > 760)
    return std::copysign(infinity, -v);
  const bool is_far = is_far_out(v, x) && (K == Kind::l || v < -400 || (v < 1 && x > 1000));
  const double far = is_far ? far_out_in_v(K, v, x) : not_a_number;
  return std::isnan(far) ? derivative_by(methods_of<0>(K, v, x), infinity, std::fabs(v)) : far;
}

template double careful_struve<Kind::h, 0>(double, double);
template double careful_struve<Kind::h, 1>(double, double);
template double careful_struve<Kind::h, 2>(double, double);
template double careful_struve<Kind::l, 0>(double, double);
template double careful_struve<Kind::l, 1>(double, double);
template double careful_struve<Kind::l, 2>(double, double);
template double careful_struve_in_v<Kind::h>(double, double);
template double careful_struve_in_v<Kind::l>(double, double);

}  // namespace ndfn::math::struve
