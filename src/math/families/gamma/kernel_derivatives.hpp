// The derivatives of rgamma and of the quotients of gamma functions. Here psi is digamma.
//
//   rgamma       x > 0    -psi(x) times the function
//                x <= 0   the derivative of the reflection formula (DLMF 5.5.3)
//   the others            the function times its rate, from kernel_rates.hpp
//
// The function comes from the table of factorials where it can, and otherwise from Stirling's
// series. Where a zero of the function meets a pole of its rate, the careful path finds the limit.
#pragma once

#include "math/families/gamma/kernel_any_ratio.hpp"
#include "math/families/gamma/kernel_rates.hpp"

namespace ndfn::math::gamma {

// A region's own table, and then digamma's.
template <class Spec>
struct WithDigamma : UsesPieces<Spec, DigammaPieces> {
  static constexpr bool is_full_only = true;

  static NDFN_LANE const double* digamma_table(const double* table) {
    constexpr std::size_t offset = Spec::grid.count * Spec::terms.full;
    return table + offset;
  }
};

template <class Tabled, class Quotient, class Rate>
struct TabledDerivative : WithDigamma<FactorialPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b) {
    return Tabled::covers(a, b) & Quotient::covers(a, b);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V a, V b) {
    return Tabled::template evaluate<G>(table, a, b) * Rate::of(digamma_table(table), a, b);
  }
};

template <class Quotient, class Rate>
struct AnyDerivative : WithDigamma<StirlingErrorPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b) {
    return Quotient::covers(a, b);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V a, V b) {
    return times(Quotient::of(table, a, b), Rate::of(digamma_table(table), a, b));
  }
};

template <class Function, class Tabled, class Quotient, class Rate>
struct RatioDerivative
    : Kernel<2, TabledDerivative<Tabled, Quotient, Rate>, AnyDerivative<Quotient, Rate>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V b) {
    return undefined_part(Function::edges(a, b));
  }
};

struct BetaDerivative : RatioDerivative<Beta, TabledBeta, BetaQuotient, BetaRate> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V b) {
    return RatioDerivative::edges(a, b)
        .at((a == 0.0) & (b > 0.0), -infinity)
        .at(beta_vanishes(a, b), -0.0);
  }
};

struct AnyBetalnDerivative : BetaQuotient {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V a, V b) {
    return BetaRate::of(nullptr, a, b);
  }
};

struct BetalnDerivative : Kernel<2, DigammaDifference, AtFullGrade<AnyBetalnDerivative>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V b) {
    const Mask<V> is_positive = (a > 0.0) & (a < infinity);
    return undefined_part(Betaln::edges(a, b))
        .at((a == 0.0) & (b > 0.0) & (b < infinity), -copysign(V(infinity), a))
        .at((a == infinity) & (b >= 0.0) & (b < infinity), 0.0)
        .at(is_positive & (b == infinity), -infinity);
  }
};

struct PochDerivative : RatioDerivative<Poch, TabledPoch, PochQuotient, PochRate> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V m) {
    return RatioDerivative::edges(x, m).at(m == 0.0, 0.0).at((x > 0.0) & (m == infinity), infinity);
  }
};

struct PochMDerivative : RatioDerivative<Poch, TabledPoch, PochQuotient, PochRateInM> {};

struct BinomDerivative : RatioDerivative<Binom, TabledBinom, BinomQuotient, BinomRate> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V k) {
    return RatioDerivative::edges(n, k).at((k == 0.0) & (n > -1.0), 0.0);
  }
};

struct BinomKDerivative : RatioDerivative<Binom, TabledBinom, BinomQuotient, BinomRateInK> {};

// The bound on x keeps psi(x) finite.
struct TabledRgammaDerivative : WithDigamma<FactorialPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x >= least_ratio_argument) & is_on_grid<FactorialPieces>(x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return -TabledGamma<true>::evaluate<G>(table, x) * positive_digamma(digamma_table(table), x);
  }
};

// It is (-x)! times this: cos(pi x) - sin(pi x) psi(1 - x) / pi.
template <Lanes V>
NDFN_LANE V reflected_wave(const double* digamma_table, V x) {
  const Pair<V> wave = wave_at(Extended<V>{x, 0.0});
  const V psi = positive_digamma(digamma_table, 1.0 - x);
  return sum_unless_cancelled(wave.second, -std::numbers::inv_pi * wave.first * psi,
                              abs(wave.second) + abs(wave.first));
}

struct ReflectedRgammaDerivative : WithDigamma<FactorialPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_on_grid<FactorialPieces>(-x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    return tabled_factorial<G>(table, -x) * reflected_wave(digamma_table(table), x);
  }
};

// Far beyond saturated_gamma the result is 0 or infinite, whatever |x| is.
template <bool Reflected>
struct StirlingRgammaDerivative : UsesPieces<DigammaPieces> {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return Reflected ? (x <= -48.0) & suits_quotient(x) : x >= 48.0;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    const V size = at_most(abs(x), 2 * saturated_gamma);
    const auto [high, low] = stirling_exponent<G>(size);
    if constexpr (Reflected) {
      const V factor = sqrt(2 * constants::pi_high * size) * reflected_wave(table, x);
      return times_exp<G>(factor, Extended<V>{high, low});
    } else {
      const V factor = sqrt(0.5 * std::numbers::inv_pi * size) * positive_digamma(table, size);
      return scaled_by_exp(-factor, Extended<V>{-high, -low});
    }
  }
};

struct RgammaDerivative : Kernel<1, TabledRgammaDerivative, ReflectedRgammaDerivative,
                                 StirlingRgammaDerivative<false>, StirlingRgammaDerivative<true>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == infinity, -0.0).undefined(x == -infinity);
  }
};

}  // namespace ndfn::math::gamma
