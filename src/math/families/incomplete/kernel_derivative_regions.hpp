// The derivatives of the tails and quantiles. Let f be the density in s, D the lower tail's
// derivative in a shape over f (kernel_derivative.hpp), and v the variable.
//
//                    in the variable or p   in a shape
//   lower tail       f / (dv / ds)          f D
//   its quantile     (dv / ds) / f          -(dv / ds) D
//
// The careful path takes what the forward kernels leave it, and roots that come from a power.
#pragma once

#include "math/families/incomplete/kernel_derivative.hpp"
#include "math/families/incomplete/kernel_quantile.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::incomplete {

template <Side S>
inline constexpr double side_sign = S == Side::lower ? 1 : -1;

// density times `factor`, which may be 2^-30 off.
template <Lanes V>
NDFN_LANE V derivative_of(const Scaled<V>& density, V factor) {
  return decline_large_subnormal<30>(density.times(factor));
}

// factor / density, at a root. The density magnifies the root's rounding by lambda.
template <Lanes V>
NDFN_OUTLINED V over_density(const V& factor, const Scaled<V>& density, const V& lambda) {
  const Scaled<V> inverse{{-density.exponent.high, -density.exponent.low}, 1.0 / density.factor};
  return select(abs(lambda) < 0x1p10, derivative_of(inverse, factor), not_a_number);
}

template <class Law, Side S>
struct GammaInVariable : OverGammaShape<Law> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* /*table*/, const GammaShape<V>& shape, V /*first*/,
                              V second) {
    return derivative_of(gamma_density<G>(shape, second * Law::scale), side_sign<S> / second);
  }
};

template <class Law, Side S>
struct GammaInVariableKernel : Kernel<2, AtFullGrade<GammaInVariable<Law, S>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V first, V second) {
    const V a = Law::shape(first);
    return gamma_edges(a, second, side_sign<S> * 0, side_sign<S> * 0)
        .at(second == 0.0, density_at_end(a * Law::scale, V(Law::scale)) * side_sign<S>)
        .undefined(is_outside_gamma(a, second));
  }
};

template <class Law>
struct GammaInShape : OverGammaShape<Law, UsesDerivativeTables> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, const GammaShape<V>& shape, V first, V second) {
    const V x = second * Law::scale;
    const V derivative =
        gamma_in_shape(table, shape.a, x, GammaInShape::covers(first, second)).plus(0.0);
    return derivative_of(gamma_density<G>(shape, x), derivative * Law::scale);
  }
};

template <class Law>
struct GammaInShapeKernel : Kernel<2, AtFullGrade<GammaInShape<Law>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V x) {
    return Edges<V>()
        .at(a == infinity, -0.0)
        .at((x == 0.0) | (x == infinity), 0.0)
        .undefined(is_outside_gamma(a, x));
  }
};

// factor times the density over the tail on side S.
template <Side S, Lanes V>
NDFN_LANE V times_hazard(V factor, const LaneTail<V>& tail) {
  return select(tail.template is_on<S>(), factor / tail.ratio,
                derivative_of(tail.density, factor / (1.0 - tail.mass()))) *
         side_sign<S>;
}

template <Side S, class Law = GammaLaw>
struct LogGammaInVariable : OverGammaShape<Law> {
  template <Lanes V>
  static NDFN_LANE Edges<V> ends(V a, V x) {
    return Edges<V>().at(
        x == 0.0, S == Side::lower ? V(infinity) : -density_at_end(a * Law::scale, V(Law::scale)));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, const GammaShape<V>& shape, V a, V x) {
    return times_hazard<S>(1.0 / x, gamma_lane_tail<G>(table, shape, x * Law::scale,
                                                       LogGammaInVariable::covers(a, x)));
  }
};

// Where the complement of the computed tail cancels, so does the derivative, which is declined.
template <Side S, class Law = GammaLaw>
struct LogGammaInShape : OverGammaShape<Law, UsesDerivativeTables> {
  template <Lanes V>
  static NDFN_LANE Edges<V> ends(V /*a*/, V x) {
    return Edges<V>().at(x == 0.0, S == Side::lower ? -infinity : 0.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, const GammaShape<V>& shape, V first, V second) {
    const V x = second * Law::scale;
    const ShapeDerivative<V> found =
        gamma_in_shape(table, shape.a, x, LogGammaInShape::covers(first, second));
    return times_hazard<S>(
        found.plus(0.0) * Law::scale,
        LaneTail<V>{gamma_density<G>(shape, x), found.ratio, 0.0, found.is_upper});
  }
};

template <class Law, Side S>
struct GammaQuantileInChance : GammaQuantile<Law, S> {
  template <Lanes V>
  static NDFN_LANE Edges<V> ends(V first, V p) {
    const V density = density_at_end(Law::shape(first) * Law::scale, V(Law::scale));
    return Edges<V>()
        .at(p == at_bottom<S>, side_sign<S> / density)
        .at(p == at_top<S>, side_sign<S> * infinity);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, const GammaShape<V>& shape, V first, V p) {
    const V variable = GammaQuantile<Law, S>::template evaluate<G>(table, shape, first, p);
    const V x = variable * Law::scale;
    return select(suits_gamma_kernel(shape.a, x),
                  over_density(variable * side_sign<S>, gamma_density<G>(shape, x), shape.a - x),
                  not_a_number);
  }
};

// The law's scale multiplies the shape and divides the root, so it cancels.
template <class Law, Side S>
struct GammaQuantileInShape : GammaQuantile<Law, S, UsesDerivativeTables> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, const GammaShape<V>& shape, V first, V p) {
    const Mask<V> active = GammaQuantileInShape::covers(first, p);
    const V x = gamma_lane_root<G>(table, shape, lane_goal<S>(p), active);
    return -x * gamma_in_shape(table, shape.a, x, active).plus(0.0);
  }
};

// A law's D, for its first or second parameter. At a fixed x it is the beta distribution's own.
template <class Law, bool InFirst, Lanes V>
NDFN_LANE V law_in_shape(const double* table, const BetaShapes<V>& shapes,
                         const BetaPlace<V>& place, Mask<V> active) {
  if constexpr (requires { Law::has_degrees_of_freedom; }) {
    // The shapes are halves of the parameters, and at a fixed variable x / y goes as a / b.
    // Exchanging them exchanges the tails.
    const V own = InFirst ? shapes.a : shapes.b;
    const V other = InFirst ? shapes.b : shapes.a;
    const V near = rounded<Grade::full>(InFirst ? place.y : place.x);
    const Mask<V> is_summed = active & suits_freedom_series(other, own, near);
    V derivative = not_a_number;
    if (any(active & !is_summed)) {
      derivative = beta_in_shape(table, shapes, place, InFirst, active & !is_summed)
                       .plus((InFirst ? 1.0 : -1.0) / own);
    }
    if (any(is_summed)) {
      derivative =
          select(is_summed, freedom_series(other, own, near) * (InFirst ? -1.0 : 1.0), derivative);
    }
    return select(active, derivative * 0.5, not_a_number);
  } else {
    return beta_in_shape(table, shapes, place, InFirst, active).plus(0.0);
  }
}

template <class Law, Side S>
struct BetaInVariable : OverBetaShapes<Law> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* /*table*/, V delta, V first, V second, V variable) {
    const BetaShapes<V> shapes = shapes_of<Law, G>(first, second, delta);
    return derivative_of(beta_density<G>(shapes, Law::template place<G>(first, second, variable)),
                         Law::weight(variable) * side_sign<S> / Law::in_log_odds(variable));
  }
};

template <class Law, bool InFirst>
struct BetaInShape : OverBetaShapes<Law, UsesDerivativeTables> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V delta, V first, V second, V variable) {
    const BetaShapes<V> shapes = shapes_of<Law, G>(first, second, delta);
    const BetaPlace<V> place = Law::template place<G>(first, second, variable);
    const V derivative = law_in_shape<Law, InFirst>(table, shapes, place,
                                                    BetaInShape::covers(first, second, variable));
    return derivative_of(beta_density<G>(shapes, place), derivative * Law::weight(variable));
  }
};

template <Lanes V>
struct BetaRootPlace {
  BetaPlace<V> place;
  V in_log_odds;  // dv / ds, or NaN
  V variable;
};

template <class Inverse, Side S, Lanes V>
NDFN_LANE BetaRootPlace<V> place_of_root(const double* table, const BetaShapes<V>& shapes, V first,
                                         V second, V p) {
  const LaneRoot<V> root =
      BetaQuantile<Inverse, S>::template root<Grade::full>(table, shapes, first, second, p);
  const V odds = select(root.exponent == 0.0, root.factor, not_a_number);
  const V variable = Inverse::variable(LaneRoot<V>{odds, 0.0}, first, second, p);
  return {place_of_odds<Grade::full>(Extended<V>{odds, 0.0}, V(1.0)),
          Inverse::in_log_odds_at(variable, odds), variable};
}

// `Sought` is the side of the root's goal, and S that of the function's tail.
template <class Inverse, Side Sought, Side S = Sought>
struct BetaQuantileInChance : BetaQuantile<Inverse, Sought> {
  template <Lanes V>
  static NDFN_LANE Edges<V> ends(V first, V second, V p) {
    const auto [lowest, highest] = Inverse::end_densities(first, second);
    return Edges<V>().at((p == 0.0) | (p == 1.0),
                         side_sign<S> / select(p == at_bottom<S>, lowest, highest));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V delta, V first, V second, V p) {
    const BetaShapes<V> shapes = shapes_of<Inverse, G>(first, second, delta);
    const BetaRootPlace<V> at = place_of_root<Inverse, Sought>(table, shapes, first, second, p);
    return over_density(at.in_log_odds * side_sign<S> / Inverse::weight(at.variable),
                        beta_density<G>(shapes, at.place), beta_lambda<G>(shapes, at.place));
  }
};

template <class Inverse, Side Sought, bool InFirst>
struct BetaQuantileInShape : BetaQuantile<Inverse, Sought, UsesDerivativeTables> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V delta, V first, V second, V p) {
    const BetaShapes<V> shapes = shapes_of<Inverse, G>(first, second, delta);
    const BetaRootPlace<V> at = place_of_root<Inverse, Sought>(table, shapes, first, second, p);
    const Mask<V> active = BetaQuantileInShape::covers(first, second, p) & is_number(at.variable);
    return -at.in_log_odds * law_in_shape<Inverse, InFirst>(table, shapes, at.place, active);
  }
};

// A derivative of the kernel `Function`. Its region gives its values at the ends of the last
// argument's range.
template <class Function, class Region>
struct DerivativeOf : Kernel<Function::arity, AtFullGrade<Region>> {
  template <Lanes V, class... Rest>
  static NDFN_LANE Edges<V> edges(V first, Rest... rest) {
    return within(Function::edges(first, rest...), Region::ends(first, rest...));
  }
};

// A derivative of `Function` whose values at the edges are left to the careful path.
template <class Function, class Region>
struct InnerDerivativeOf : Kernel<Function::arity, AtFullGrade<Region>> {
  template <Lanes V, class... Rest>
  static NDFN_LANE Edges<V> edges(V first, Rest... rest) {
    return within(Function::edges(first, rest...));
  }
};

// A derivative in a shape, which is 0 where the last argument is at either end of its range.
template <class Function, class Region>
struct ShapeDerivativeOf : Kernel<Function::arity, AtFullGrade<Region>> {
  template <Lanes V, class... Rest>
  static NDFN_LANE Edges<V> edges(V first, Rest... rest) {
    return within(
        Function::edges(first, rest...),
        Edges<V>().at(Function::is_at_end(argument_at<sizeof...(Rest)>(first, rest...)), 0.0));
  }
};

}  // namespace ndfn::math::incomplete
