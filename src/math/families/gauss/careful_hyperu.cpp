// Tricomi's function and the parabolic cylinder function in ball arithmetic: by the series in 1 /
// x, by two of Kummer's series (DLMF 13.2.42, 12.7.14), or else from the saddles of their
// integrals.
#include "math/families/gauss/careful.hpp"
#include "math/families/gauss/kernel_hyperu.hpp"
#include "math/families/gauss/kernel_pbdv.hpp"
#include "math/families/summation/careful_edges.hpp"
#include "math/families/summation/careful_saddles.hpp"
#include "math/families/summation/careful_series.hpp"

namespace ndfn::math::gauss {
namespace {

// Beyond this x, Kummer's series cancel by more than their gamma functions can be had to.
constexpr LongDouble most_cancelling_x = 600;

Found kummer_by_series(const Ball& a, const Ball& b, const Ball& x, const Effort& effort) {
  return sum_of({{a}, {b, 1}, x}, effort);
}

Found tricomi_at_origin(const Ball& a, const Ball& b, const Effort& effort) {
  if (b.rough() < 1) return effort.gamma(1 - b) * effort.over_gamma(a - b + 1);
  if (is_pole(a))
    return effort.gamma(b - a) * effort.over_gamma(b) * exactly((a * 0.5L).is_whole() ? 1 : -1);
  return infinite(effort.over_gamma(a));
}

Found tricomi_by_series(const Ball& a, const Ball& b, const Ball& x, const Effort& effort) {
  if (is_zero(x)) return tricomi_at_origin(a, b, effort);
  const Ball other = a - b + 1;
  const bool ends = is_pole(a) || is_pole(other);
  if (ends || x.rough() > 40) {
    const Found far = sum_of({{a, other}, {1}, -1, x}, effort);
    if (far || ends || x.rough() > most_cancelling_x) return far * effort.power(x, -a);
  }
  const auto formula = [&](const Effort& with, const Ball& move) -> Found {
    const Ball c = b + move;
    const Found first = kummer_by_series(a, c, x, with);
    const Found second = first ? kummer_by_series(a - c + 1, 2 - c, x, with) : first;
    if (!second) return std::nullopt;
    return with.sum(first * with.gamma(1 - c) * with.over_gamma(a - c + 1),
                    second * with.gamma(c - 1) * with.over_gamma(a) * with.power(x, 1 - c));
  };
  // The terms are about e^x times the result.
  const Effort finer = effort.with_more(static_cast<int>(x.rough() / 44));
  return b.is_whole() ? finer.limit_of(formula, fineness(other)) : formula(finer, 0);
}

template <class At>
Methods tricomi_methods(double x, At at) {
  const auto by = [=](auto tricomi) -> Method {
    return [=](const Effort& effort, const Ball& move) {
      const std::pair<Ball, Ball> moved = at(move);
      return effort.about_one(moved.first, 1,
                              [&](const Ball& a) { return tricomi(a, moved.second, x, effort); });
    };
  };
  return {by(tricomi_by_series), x == 0 ? nullptr : by(tricomi_by_saddles)};
}

// D_v(|x|) is 2^(v / 2) e^(-z / 2) U(-v / 2, 1 / 2, z) with z = x^2 / 2, and D_v(-|x|) differs from
// it by twice the odd part.
template <auto Tricomi, auto Kummer>
Found cylinder_by(const Ball& v, double x, const Effort& effort) {
  const Ball z = Ball(x) * x * 0.5L;
  const Ball a = v * -0.5L;
  const Found scale = effort.power(2, -a) * Term{1, z * -0.5L};
  const Found right = Tricomi(a, 0.5L, z, effort);
  if (x >= 0 || !right || is_pole(a)) return scale * right;
  const Found odd = Kummer(a + 0.5L, 1.5L, z, effort) * effort.over_gamma(a) * effort.root_of_pi() *
                    exactly(root(Ball(8), effort.limbs()) * -x);
  return scale * effort.sum(right, odd);
}

Found kummer_at_any_x(const Ball& a, const Ball& b, const Ball& x, const Effort& effort) {
  const Found far = kummer_far_out(a, b, x, effort);
  return far ? far : kummer_by_series(a, b, x, effort);
}

template <class Formula>
Methods cylinder_methods(Formula formula) {
  return {[=](const Effort& effort, const Ball& move) {
            return formula(cylinder_by<tricomi_by_series, kummer_at_any_x>, move, effort);
          },
          [=](const Effort& effort, const Ball& move) {
            return formula(cylinder_by<tricomi_by_saddles, kummer_by_saddles>, move, effort);
          }};
}

}  // namespace

template <int Order>
double careful_hyperu(double a, double b, double x) {
  if (const auto edge = edge_of<Hyperu<Order>>(a, b, x)) return *edge;
  Ball factor = 1;
  for (int k = 0; k < Order; ++k) factor = -factor * (Ball(a) + k);
  const Methods raised = tricomi_methods(
      x, [&](const Ball& /*move*/) { return std::pair(Ball(a) + Order, Ball(b) + Order); });
  return value_by(raised.times(exactly(factor)));
}

template <int Index>
double careful_hyperu_in(double a, double b, double x) {
  const auto edge = edge_of<Hyperu<0>>(a, b, x);
  if (Index == 1 && a == 0 && x >= 0) return 0;
  if (!std::isfinite(LongDouble{a} + b + x)) return edge && *edge == 0 ? 0 : not_a_number;
  const bool is_polynomial = Index == 1 && a <= 0 && is_whole(a);
  if (x < 0 || (x == 0 && b >= 1 && !is_polynomial)) return not_a_number;
  const Methods moved = tricomi_methods(x, [&](const Ball& move) {
    return std::pair(a + (Index == 0 ? move : 0), b + (Index == 1 ? move : 0));
  });
  return derivative_by(moved, x == 0 && !is_polynomial ? 1 - b : infinity,
                       std::fabs(Index == 0 ? a : b), are_simple({a, b, x}));
}

// The derivatives are DLMF 12.8.2 and the differential equation.
template <int Order>
double careful_pbdv(double v, double x) {
  if (const auto edge = edge_of<Pbdv>(v, x))
    return Order == 1 && std::isinf(*edge) ? -*edge : *edge;
  return value_by(cylinder_methods([&](auto cylinder, const Ball& /*move*/, const Effort& effort) {
    Found d = cylinder(v, x, effort);
    if (Order == 0 || !d) return d;
    if (Order == 2) return d * exactly(Ball(x) * x * 0.25L - v - 0.5L);
    return effort.sum(d * exactly(Ball(x) * -0.5L),
                      v == 0 ? exactly(0) : cylinder(Ball(v) - 1, x, effort) * exactly(v));
  }));
}

double careful_pbdv_in_v(double v, double x) {
  if (const auto edge = edge_of<Pbdv>(v, x)) return x > -infinity && *edge == 0 ? 0 : not_a_number;
  return derivative_by(cylinder_methods([&](auto cylinder, const Ball& move, const Effort& effort) {
                         return cylinder(v + move, x, effort);
                       }),
                       infinity, std::fabs(v));
}

template double careful_hyperu<0>(double, double, double);
template double careful_hyperu<1>(double, double, double);
template double careful_hyperu<2>(double, double, double);
template double careful_hyperu_in<0>(double, double, double);
template double careful_hyperu_in<1>(double, double, double);
template double careful_pbdv<0>(double, double);
template double careful_pbdv<1>(double, double);
template double careful_pbdv<2>(double, double);

}  // namespace ndfn::math::gauss
