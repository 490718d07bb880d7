#include "math/families/fallback/writing.hpp"
#include "math/families/information/careful.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math {
namespace information::second {
namespace {

using namespace fallback;

// Within these, the closed forms of exprel'' and of the derivatives of log1p(u) / u cancel by over
// 400. The series then leave out under 1e-14.
constexpr double exprel_radius = 0.25;
constexpr int exprel_terms = 11;
constexpr double log_radius = 0.125;
constexpr int log_terms = 18;

LongDouble exprel_coefficient(LongDouble k) {
  return 1 / (std::tgamma(k + 1) * (k + 3));
}

// Of the first and second derivatives of log1p(u) / u.
LongDouble log_coefficient(LongDouble k) {
  return (is_odd(k) ? 1 : -1) * (k + 1) / (k + 2);
}

LongDouble second_log_coefficient(LongDouble k) {
  return (k + 1) * log_coefficient(k + 1);
}

LongDouble summed(LongDouble (*coefficient)(LongDouble), int terms, LongDouble u) {
  LongDouble sum = 0;
  for (int k = terms; k-- > 0;) sum = sum * u + coefficient(k);
  return sum;
}

// The base of the transform is x + Shift.
template <int Shift>
LongDouble log_of_base(LongDouble x) {
  return Shift == 0 ? std::log(x) : std::log1p(x);
}

template <int Shift>
LongDouble power_of_base(LongDouble x, LongDouble exponent) {
  if (Shift == 0) return std::pow(std::fabs(x), exponent);
  return exponent == 0 || x == 0 ? 1 : std::exp(exponent * std::log1p(x));
}

template <int Shift>
LongDouble boxcox_in_x_x(LongDouble x, LongDouble lmbda) {
  if (x < -Shift) return not_a_number;
  const LongDouble power = power_of_base<Shift>(x, lmbda - 2);
  return lmbda == 1 || power == 0 ? 0 : (lmbda - 1) * power;
}

template <int Shift>
LongDouble boxcox_in_x_lmbda(LongDouble x, LongDouble lmbda) {
  if (x < -Shift) return not_a_number;
  const LongDouble power = power_of_base<Shift>(x, lmbda - 1);
  return power == 0 ? 0 : log_of_base<Shift>(x) * power;
}

// The function is l exprel(lmbda l), with l the logarithm of the base.
template <int Shift>
LongDouble boxcox_in_lmbda_lmbda(LongDouble x, LongDouble lmbda) {
  const LongDouble l = log_of_base<Shift>(x);
  const LongDouble u = lmbda == 0 || l == 0 ? 0 : lmbda * l;
  if (std::isnan(l) || u > 1e4) return l * infinity;
  if (std::fabs(u) < exprel_radius) return l * l * l * summed(exprel_coefficient, exprel_terms, u);
  return ((u < -1e4 ? 0 : std::exp(u) * (u * (u - 2) + 2)) - 2) / (lmbda * lmbda * lmbda);
}

enum class Pair { y_y, y_lmbda, lmbda_lmbda };

// The function is exp(g), with g = log(w) / lmbda, w = 1 + u and u = lmbda y. With q = y / w, the
// derivative of g in lmbda is (q - g) / lmbda. The terms in q that would cancel are joined.
template <Pair P>
LongDouble of_inv_boxcox(LongDouble y, LongDouble lmbda) {
  const LongDouble u = lmbda * y;
  const auto w = static_cast<LongDouble>(1 + quad::Real{lmbda} * y);
  if (!(w >= 0) || std::isinf(w)) return not_a_number;
  if (w == 0) {
    if (P != Pair::y_y) return lmbda > 0 && lmbda < 0.5L ? 0 : not_a_number;
    return lmbda == 1 ? 0 : (1 - lmbda) * std::pow(w, 1 / lmbda - 2);
  }
  const bool is_small = std::fabs(u) < log_radius;
  const LongDouble g = u == 0 ? y : (is_small ? std::log1p(u) : std::log(w)) / lmbda;
  const LongDouble f = std::exp(g);
  if (P == Pair::y_y) return (1 - lmbda) * f / (w * w);
  const LongDouble q = y / w;
  if (is_small) {
    const LongDouble slope = y * y * summed(log_coefficient, log_terms, u);
    if (P == Pair::y_lmbda) return f / w * (slope - q);
    return f * (slope * slope + y * y * y * summed(second_log_coefficient, log_terms, u));
  }
  if (P == Pair::y_lmbda) return f / w * (q * (1 - lmbda) - g) / lmbda;
  return f * (q * q * (1 - lmbda) + g * (g - 2 * q) - 2 * (q - g)) / (lmbda * lmbda);
}

template <int Shift>
SecondRules of_transform(std::string_view name) {
  const std::string log =
      fmt::format("w = x + {}; l = {}(x); u = lmbda*l;", Shift, Shift == 0 ? "log" : "log1p");
  const std::string power = log + (Shift == 0 ? "p = pow(abs(x), lmbda - 1);" : "p = exp(u - l);");
  const std::string positive = "1e-60 < w < 1e60 and 1e-200 < p < 1e200 and abs(lmbda) < 1e30";
  const std::string in_lmbda_twice = fmt::format(
      "{}where(abs(u) < {}, l*l*l*{}, (exp(u)*(u*(u - 2) + 2) - 2)/(lmbda*lmbda*lmbda))", log,
      exprel_radius, series("u", exprel_terms, exprel_coefficient));
  return {
      {name, "x x", power + "(lmbda - 1)*(p/w)", positive, path<boxcox_in_x_x<Shift>>},
      {name, "x lmbda", power + "l*p", positive, path<boxcox_in_x_lmbda<Shift>>},
      {name, "lmbda lmbda", in_lmbda_twice, "abs(u) < 600 and abs(lmbda) < 1e30",
       path<boxcox_in_lmbda_lmbda<Shift>>},
  };
}

SecondRules transforms() {
  const std::string inverse = fmt::format(
      "f = inv_boxcox(y, lmbda); u = lmbda*y; w = fma(lmbda, y, 1); q = y/w; g = log(w)/lmbda;"
      "small = abs(u) < {}; slope = y*y*{};",
      log_radius, series("u", log_terms, log_coefficient));
  const std::string inside =
      "w > 0 and abs(lmbda) < 1e30 and (abs(y) > 1e-30 or y == 0) and abs(y) < 1e30 and " +
      moderate({"f"});
  return {
      {"boxcox1p", "lmbda", "l = log1p(x); l*l*exprel_derivative(lmbda*l)",
       "abs(lmbda*l) < 600 and abs(lmbda) < 1e30", careful_path<careful_boxcox1p_lmbda_derivative>},
      {"inv_boxcox", "y y", inverse + "(1 - lmbda)*f/(w*w)", inside,
       path<of_inv_boxcox<Pair::y_y>>},
      {"inv_boxcox", "y lmbda", inverse + "f/w*where(small, slope - q, (q*(1 - lmbda) - g)/lmbda)",
       inside, path<of_inv_boxcox<Pair::y_lmbda>>},
      {"inv_boxcox", "lmbda lmbda",
       fmt::format("{}f*where(small, slope*slope + y*y*y*{},"
                   "(q*q*(1 - lmbda) + g*(g - 2*q) - 2*(q - g))/(lmbda*lmbda))",
                   inverse, series("u", log_terms, second_log_coefficient)),
       inside, path<of_inv_boxcox<Pair::lmbda_lmbda>>},
  };
}

SecondRules logarithmic_terms() {
  // x / y^2, where neither x / y nor y^2 may lose digits to underflow.
  const std::string quotient = "q = where(1e-150 < abs(y) < 1e150, x/(y*y), x/y/y);";
  const std::string of_log = "undefined = isnan(x) or not y >= 0 or (isinf(x) and y == 1);";
  const std::string of_log1p = "undefined = isnan(x) or not y >= -1 or (isinf(x) and y == 0);";
  SecondRules all{
      {"xlogy", "x x", of_log + "where(undefined, nan, 0)"},
      {"xlogy", "x y", of_log + "where(undefined, nan, 1/abs(y))"},
      {"xlogy", "y y",
       of_log + quotient + "where(x == 0 and not isnan(y), 0, where(undefined, nan, -q))"},
      {"xlog1py", "x x", of_log1p + "where(undefined, nan, 0)"},
      {"xlog1py", "x y", of_log1p + "where(undefined, nan, 1/(1 + y))"},
      {"xlog1py", "y y",
       of_log1p + "w = 1 + y; q = where(w < 1e150, x/(w*w), x/w/w);"
                  "where(x == 0 and not isnan(y), 0, where(undefined, nan, -q))"},
  };
  for (const std::string_view name : {"rel_entr", "kl_div"}) {
    const std::string domain = "defined = x >= 0 and y >= 0 and min(x, y) < inf;";
    append(all, {
                    {name, "x x", domain + "where(defined, 1/abs(x), nan)"},
                    {name, "x y", domain + "where(defined, -1/abs(y), nan)"},
                    {name, "y y", domain + quotient + "where(defined, where(x == 0, 0, q), nan)"},
                });
  }
  return all;
}

SecondRules losses() {
  // At |r| = delta they are those of the quadratic part.
  const std::string outer = "defined = delta >= 0 and not isnan(r); outer = abs(r) > delta;";
  // The cosine and sine of the angle of (delta, r), with 1 - c = s^2 / (1 + c).
  const std::string angle =
      "c = abs(hypot_derivative(delta, r)); s = hypot_derivative(r, delta);"
      "defined = delta > 0 or (delta == 0 and r != 0);";
  return {
      {"huber", "delta delta", outer + "where(defined, where(outer, -1, 0), nan)"},
      {"huber", "delta r", outer + "where(defined, where(outer, sign(r), 0), nan)"},
      {"huber", "r r", outer + "where(defined, where(outer, 0, 1), nan)"},
      {"pseudo_huber", "delta delta", angle + "v = s*s/(1 + c); where(defined, -(c + 2)*v*v, nan)"},
      {"pseudo_huber", "delta r", angle + "where(defined, s*s*s, nan)"},
      {"pseudo_huber", "r r", angle + "where(defined, c*c*c, nan)"},
  };
}

SecondRules rules() {
  const std::string logistic = "t = exp(-abs(x)); d = t/((1 + t)*(1 + t));";
  const std::string exprel_rule = fmt::format(
      "u = 1/x; h = exp(0.5*min(x, 1000)); v = 1/min(x, 1000);"
      "where(abs(x) < {}, {}, h*(v*(1 - 2*v*(1 - v)))*h - 2*u*u*u)",
      exprel_radius, series("x", exprel_terms, exprel_coefficient));
  SecondRules all{
      {"expit", "x x", logistic + "-tanh(0.5*x)*d"},
      {"log_expit", "x x", logistic + "-d"},
      {"logit", "p p", "d = 1/(p*(1 - p)); where(p < 0 or p > 1, nan, (2*p - 1)*d*d)"},
      {"exprel", "x x", exprel_rule},
      {"sinc", "x x", "where(abs(x) < 1e-9, -pi*pi/3, -(pi*pi)*sinc(x) - 2*sinc_derivative(x)/x)"},
      {"entr", "p p", "where(p < 0, nan, -1/abs(p))"},
  };
  append(all, logarithmic_terms());
  append(all, of_transform<0>("boxcox"));
  append(all, of_transform<1>("boxcox1p"));
  append(all, transforms());
  append(all, losses());
  return all;
}

}  // namespace
}  // namespace information::second

SecondRules information_second_rules() {
  return information::second::rules();
}

}  // namespace ndfn::math
