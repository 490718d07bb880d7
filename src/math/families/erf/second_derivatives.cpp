// A Gaussian is the square of h, with its factors between the two, so that it underflows last.
#include "math/families/erf/careful_methods.hpp"
#include "math/families/fallback/writing.hpp"

namespace ndfn::math {
namespace erf::second {
namespace {

using namespace fallback;

// The asymptotic series of erfcx and dawsn (DLMF 7.12.1) are the sum of (2k - 1)!! u^k over x, with
// u = -1 / (2 x^2) and 1 / (2 x^2). This is x^3 times the second derivative of that.
std::string differentiated_tail(int terms) {
  return series("u", terms, [odd_factorial = 1.0L](LongDouble k) mutable {
    odd_factorial *= 2 * k + 1;
    return odd_factorial * (2 * k + 2);
  });
}

// Of Owen's T: exp(-h^2 (1 + a^2) / 2) / (2 pi), which is (1 + a^2) times its derivative in a.
LongDouble owen_density(LongDouble h, LongDouble a) {
  return h == 0 ? 1 / (2 * pi_l) : std::exp(-h * h * (1 + a * a) / 2) / (2 * pi_l);
}

LongDouble owen_in_h_h(LongDouble h, LongDouble a) {
  if (std::isinf(h)) return 0;
  if (h == 0) return -a / (2 * pi_l);
  const LongDouble density = owen_density(h, a);
  return h * std::exp(-h * h / 2) * std::erf(a * h / root_two) / std::sqrt(8 * pi_l) -
         (density == 0 ? 0 : a * density);
}

LongDouble owen_in_h_a(LongDouble h, LongDouble a) {
  return std::isinf(h) ? 0 : -h * owen_density(h, a);
}

LongDouble owen_in_a_a(LongDouble h, LongDouble a) {
  if (std::isinf(h) || std::isinf(a)) return 0;
  const LongDouble inverse = 1 / (1 + a * a);
  return -a * owen_density(h, a) * inverse * (h * h + 2 * inverse);
}

SecondRules owens_t() {
  const std::string density = "k = a*h; g = exp(-0.5*(h*h + k*k))/(2*pi); ";
  const std::string ordinary =
      "g > 1e-150 and abs(a) < 1e30 and (abs(k) > 1e-100 or a == 0 or h == 0)";
  return {
      {"owens_t", "h h", density + "h*exp(-0.5*h*h)*(erf(k*sqrt(0.5))/sqrt(8*pi)) - a*g", ordinary,
       path<owen_in_h_h>},
      {"owens_t", "h a", density + "-h*g", ordinary, path<owen_in_h_a>},
      {"owens_t", "a a", density + "q = 1/(1 + a*a); -a*(g*q*(h*h + 2*q))", ordinary,
       path<owen_in_a_a>},
  };
}

SecondRules rules() {
  const std::string gaussian = "t = clip(x, -40, 40); h = exp(-0.5*t*t); ";
  // The differential equation cancels by 2 x^4 for erfcx, and by x^2 where it starts from an
  // accurate first derivative. The series take over where their errors are under 2e-13.
  const std::string erfcx_rule = fmt::format(
      "f = erfcx(x); u = -0.5/x/x;"
      "where(x < 6.5, (2 + 4*x*x)*f - 4/sqrt(pi)*clip(x, -40, 40), {}/sqrt(pi)/x/x/x)",
      differentiated_tail(25));
  const std::string dawsn_rule = fmt::format(
      "u = 0.5/x/x; where(abs(x) < 16, -2*(dawsn(x) + x*dawsn_derivative(x)), {}/2/x/x/x)",
      differentiated_tail(9));
  const std::string log_ndtr_rule =
      "d = log_ndtr_derivative(x); t = clip(x, -1e9, 60); g = gaussian_excess(-1/max(t*t, 900));"
      "h = exp(-0.25*min(t*t, 2000));"
      "where(x < -30, t*t*g/((1 + g)*(1 + g)), where(x > 30, -t/sqrt(2*pi)*h*h, -d*(x + d)))";
  // With d = z', it is d (1 + z d), and that sum is the tail of Mills's ratio for z far below 0.
  const std::string ndtri_exp_rule =
      "z = ndtri_exp(y); ratio = sqrt(pi/2)*erfcx(abs(z)*sqrt(0.5));"
      "d = where(y == 0, inf, where(z < 0, ratio, ratio/expm1(-y)));"
      "d*where(z < -30, -gaussian_excess(-1/z/z), 1 + z*d)";
  SecondRules all{
      {"erf", "x x", gaussian + "-4/sqrt(pi)*t*h*h"},
      {"erfc", "x x", gaussian + "4/sqrt(pi)*t*h*h"},
      {"erfcx", "x x", erfcx_rule},
      {"erfi", "x x", "4/sqrt(pi)*x*exp(x*x)"},
      {"dawsn", "x x", dawsn_rule},
      {"ndtr", "x x", "t = clip(x, -50, 50); h = exp(-0.25*t*t); -t/sqrt(2*pi)*h*h"},
      {"log_ndtr", "x x", log_ndtr_rule},
      {"erfinv", "x x", "z = erfinv(x); d = sqrt(pi)/2*exp(z*z); 2*d*d*z"},
      {"erfcinv", "x x", "d = erfcinv_derivative(x); 2*erfcinv(x)*d*d"},
      {"ndtri", "p p", "d = ndtri_derivative(p); ndtri(p)*d*d"},
      {"ndtri_exp", "y y", ndtri_exp_rule},
  };
  append(all, owens_t());
  return all;
}

}  // namespace
}  // namespace erf::second

SecondRules erf_second_rules() {
  return erf::second::rules();
}

}  // namespace ndfn::math
