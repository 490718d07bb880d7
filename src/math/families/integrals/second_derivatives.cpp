// A result that grows as e^x / x is a product of halves, so that it does not overflow early.
#include "math/families/fallback/writing.hpp"

namespace ndfn::math {
namespace integrals::second {
namespace {

using namespace fallback;

SecondRules rules() {
  // The phase x^2 / 2 is reduced in two parts, q and r. It is even from 1e18 on.
  const std::string phase =
      "t = min(abs(x), 1e18); q = 0.5*t*t; r = fma(0.5*t, t, -q);"
      "turns = (q - rint(q)) + (r - rint(r));"
      "weight = where(isinf(x), nan, where(rint(q) % 2 == rint(r) % 2, pi, -pi));";
  // The closed form cancels by 2 / |t|, and the series leaves out t^6.
  const std::string spence_rule = fmt::format(
      "t = 1 - x; closed = (1/x + log(x)/t)/t;"
      "where(abs(t) < 1/256, {}, where(x == 0, inf, where(x == inf, 0, closed)))",
      series("t", 6, [](LongDouble k) { return (k + 1) / (k + 2); }));
  return {
      {"exp1", "x x", "where(x < 0, nan, exp(-x)/abs(x)*(1 + 1/abs(x)))"},
      {"expi", "x x", "t = clip(x, -1000, 1000); r = exp(0.5*t); r*((t - 1)/t/t)*r"},
      {"expn", "x x", "expn(where(n == rint(n), n - 2, nan), x)"},
      {"shi", "x x", "spherical_in(1, x)"},
      {"chi", "x x",
       "t = clip(x, -1000, 1000); s = sinh(0.5*t);"
       "where(t == 0, 0, 2*(cosh(0.5*t) - s/t)*(s/t)) - 1/t/t"},
      {"si", "x x", "-spherical_jn(1, x)"},
      {"ci", "x x", "where(isinf(x), 0, -(sin(x) + cos(x)/x)/x)"},
      {"fresnel_s", "x x", phase + "weight*cospi(turns)*x"},
      {"fresnel_c", "x x", phase + "-weight*sinpi(turns)*x"},
      {"spence", "x x", spence_rule},
  };
}

}  // namespace
}  // namespace integrals::second

SecondRules integrals_second_rules() {
  return integrals::second::rules();
}

}  // namespace ndfn::math
