// Regions made from the general methods: ByDebye, BySeries and ByTemme. A method has
//
//   covers(v, x)                   for x > 0
//   solve<P>(table, v, x, shift)   its function times e^(shift x), as a Scaled
//
// The methods are compiled once, so a region here is little more than a call.
#pragma once

#include "math/families/modified_bessel/kernel_any_order.hpp"
#include "math/families/modified_bessel/kernel_edges.hpp"
#include "math/families/modified_bessel/kernel_second_kind.hpp"

namespace ndfn::math::modified_bessel {

// I or K, in any form. I of a whole order is even in the order, and has its parity in x.
template <class Method, Form F, Part P = Part::value>
struct Cylinder : Method {
  static constexpr bool is_full_only = true;
  static constexpr bool is_i = Method::kind == Kind::i;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x) {
    return Method::covers(v, is_i ? select(has_parity<F, P>(v), abs(x), x) : x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE auto evaluate(const double* table, V v, V x) {
    constexpr double shift = F != Form::scaled ? 0 : is_i ? -1 : 1;
    if constexpr (is_i && P != Part::in_parameter) {
      const V order = select(is_whole_number(v), abs(v), v);
      constexpr bool has_amplitude = F == Form::scaled && P == Part::in_variable;
      const V amplitude = has_amplitude ? 1.0 / mul_add(abs(x), 2.0, 1.0) : V(0.0);
      const Scaled<V> f = Method::template solve<P>(table, order, abs(x), shift);
      const auto [value, floor] = result_of<F, P>(f, amplitude);
      return where_defined(Estimate<V>{with_parity<P>(value, v, x), floor}, f);
    } else {
      const Scaled<V> f = Method::template solve<P>(table, v, x, shift);
      return where_defined(result_of<F, P>(f), f);
    }
  }

  template <Grade G, Lanes V>
  static NDFN_LANE auto evaluate(V v, V x) {
    return evaluate<G>(nullptr, v, x);
  }

 private:
  // I can be negative at a negative order, and then has no logarithm.
  template <Lanes V>
  static NDFN_LANE auto where_defined(Estimate<V> estimate, [[maybe_unused]] const Scaled<V>& f) {
    if constexpr (is_i && F == Form::logarithm) {
      return PartlyDefined<V>{estimate, f.factor < 0.0};
    } else {
      return estimate;
    }
  }
};

template <class Region>
struct AtWholeOrder : Region {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return is_whole_number(n) & Region::covers(n, x);
  }
};

// k_n(-x) = -pi i_n(x) - (-1)^n k_n(x) (DLMF 10.47.17). So it is the spherical form of
//
//   -pi (I_v + sin(pi v) K_v / pi) = -pi (I_v + I_-v) / 2
template <class Method>
struct BeyondZero : Method {
  static constexpr Kind kind = Kind::k;
  static constexpr bool is_mirrored = true;

  template <Part P, Lanes V>
  static NDFN_LANE Scaled<V> solve(const double* table, V v, V x, double shift) {
    if constexpr (HasTable<Method>) {
      Scaled<V> f = reflected<P>(debye_pair<P>(table, v, x, shift), v, 1);
      f.factor = f.factor * -std::numbers::pi;
      return f;
    } else {
      // Each series may have cancelled by 7 bits, which leaves only 2 for their sum.
      Scaled<V> f =
          sum_of(any_order_series<P>(v, x, shift), any_order_series<P>(-v, x, shift), V(0.25));
      f.factor = f.factor * (-0.5 * std::numbers::pi);
      return f;
    }
  }
};

// sqrt(pi / (2 x)) times the method's function of order n + 1/2 (DLMF 10.47.7 and 10.47.9).
template <class Method, Part P = Part::value>
struct Spherical : Method {
  static constexpr bool is_full_only = true;
  static constexpr double side = requires { Method::is_mirrored; }
  ? -1 : 1;

  // The bound on x keeps the factor times the rate within what `joined` can scale back.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    const V size = Method::kind == Kind::i ? abs(x) : side * x;
    return is_count(n) & (size > 0x1p-300) & Method::covers(n + 0.5, size);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V n, V x) {
    Scaled<V> f = Method::template solve<P>(table, n + 0.5, abs(x), 0);
    const V half_inverse = 0.5 / abs(x);
    f.factor = f.factor * sqrt(std::numbers::pi * half_inverse);
    f.rate = side * (f.rate - half_inverse);
    f.rate_size = f.rate_size + half_inverse;
    const auto [value, floor] = result_of<Form::plain, P>(f);
    return {Method::kind == Kind::i ? with_parity<P>(value, n, x) : value, floor};
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    return evaluate<G>(nullptr, n, x);
  }
};

// Keeps a derivative rule's own estimate, which is the third argument, unless that is NaN.
struct KeepEstimate {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V /*v*/, V /*x*/, V estimate) {
    return !is_nan(estimate);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V /*v*/, V /*x*/, V estimate) {
    return estimate;
  }
};

template <class Region>
struct WithoutEstimate : Region {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V v, V x, V estimate) {
    return is_nan(estimate) & Region::covers(v, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V v, V x, V /*estimate*/) {
    return Region::template evaluate<G>(table, v, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V v, V x, V /*estimate*/) {
    return Region::template evaluate<G>(v, x);
  }
};

}  // namespace ndfn::math::modified_bessel
