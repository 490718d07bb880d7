// Products are ordered so that no step leaves the range of a double before the result does.
#include "math/families/fallback/writing.hpp"

namespace ndfn::math {
namespace elementary::second {
namespace {

using namespace fallback;

// Of the angle of (x, y). It is harmonic, so that in x twice is the negative of that in y twice.
LongDouble angle_in_y_y(LongDouble y, LongDouble x) {
  const LongDouble square = x * x + y * y;
  return std::isinf(square) ? 0 : -2 * x * y / (square * square);
}

LongDouble angle_in_y_x(LongDouble y, LongDouble x) {
  const LongDouble square = x * x + y * y;
  return std::isinf(square) ? 0 : (y - x) * (y + x) / (square * square);
}

// A power of 0 prevails over a factor that is infinite, and a factor of 0 over such a power.
LongDouble times_power(LongDouble factor, LongDouble power) {
  if (std::isnan(factor) || std::isnan(power)) return not_a_number;
  return factor == 0 || power == 0 ? 0 : factor * power;
}

// x^y / x^lowered. Where the parity of y counts, y - lowered may have lost it.
LongDouble lowered_power(LongDouble x, LongDouble y, int lowered) {
  if (x == 0 || std::isinf(x)) return std::pow(x, y - lowered);
  return std::pow(x, y) / std::pow(x, lowered);
}

LongDouble power_in_x_x(LongDouble x, LongDouble y) {
  return times_power(y * (y - 1), lowered_power(x, y, 2));
}

LongDouble power_in_x_y(LongDouble x, LongDouble y) {
  if (x < 0) return not_a_number;
  if (x == 1) return 1;
  return times_power(y == 0 ? 1 : 1 + y * std::log(x), lowered_power(std::fabs(x), y, 1));
}

LongDouble power_in_y_y(LongDouble x, LongDouble y) {
  return times_power(std::log(x) * std::log(x), std::pow(std::fabs(x), y));
}

// Of the length r of (x, y, z, w) or its reciprocal, in x and y or in x twice.
template <bool Reciprocal, bool Mixed>
LongDouble of_length(LongDouble x, LongDouble y, LongDouble z, LongDouble w) {
  const LongDouble others = y * y + z * z + w * w;
  const LongDouble square = x * x + others;
  if (std::isinf(square)) return 0;
  const LongDouble cube = square * std::sqrt(square);
  if (Reciprocal) return (Mixed ? 3 * x * y : 2 * x * x - others) / (cube * square);
  return (Mixed ? -x * y : others) / cube;
}

template <bool Reciprocal>
void add_length(SecondRules& all, std::string_view name, std::size_t count) {
  const std::vector<std::string> names{"x", "y", "z", "w"};
  const std::string_view arguments = std::string_view("x, y, z, w").substr(0, 3 * count - 2);
  const std::string inverse = fmt::format("u = {}{}({});", Reciprocal ? "" : "1/", name, arguments);
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = a; b < count; ++b) {
      std::vector<std::string> order{names[a]};
      if (b != a) order.push_back(names[b]);
      std::string others;
      std::string trusted = sized({"u"}, 1e-30, 1e30);
      for (std::size_t c = 0; c < count; ++c) {
        if (c != a && c != b) order.push_back(names[c]);
        if (c != a) others += fmt::format("{0}{1}*{1}", others.empty() ? "" : " + ", names[c]);
        trusted += fmt::format(" and (abs({0}) > 1e-60 or {0} == 0)", names[c]);
      }
      order.resize(4, "0");
      const std::string product = names[a] + "*" + names[b];
      const std::string numerator = a != b       ? (Reciprocal ? "3*" : "-") + product
                                    : Reciprocal ? fmt::format("2*{} - ({})", product, others)
                                                 : others;
      all.push_back(
          {name, names[a] + " " + names[b],
           fmt::format("{}({})*(u*u*u{})", inverse, numerator, Reciprocal ? "*u*u" : ""), trusted,
           a != b ? path<of_length<Reciprocal, true>> : path<of_length<Reciprocal, false>>, order});
    }
  }
}

SecondRules circular_and_hyperbolic() {
  const std::string angle = "s = x*x + y*y; ";
  const std::string ordinary =
      sized({"s"}, 1e-60, 1e60) + " and (abs(x) > 1e-60 or x == 0) and (abs(y) > 1e-60 or y == 0)";
  return {
      {"sin", "x x", "-sin(x)"},
      {"cos", "x x", "-cos(x)"},
      {"tan", "x x", "t = tan(x); 2*t*(1 + t*t)"},
      {"sinpi", "x x", "where(abs(x) < 1e-100, -(pi*pi*pi)*x, -(pi*pi)*sinpi(x))"},
      {"cospi", "x x", "-(pi*pi)*cospi(x)"},
      {"asin", "x x", "d = rsqrt((1 - x)*(1 + x)); x*(d*d*d)"},
      {"acos", "x x", "d = rsqrt((1 - x)*(1 + x)); -x*(d*d*d)"},
      {"atan", "x x", "d = atan2_derivative(1, x); where(isinf(x), 0, -2*(x*d)*d)"},
      {"atan2", "y y", angle + "-2*x*y/(s*s)", ordinary, path<angle_in_y_y>},
      {"atan2", "y x", angle + "(y - x)*(y + x)/(s*s)", ordinary, path<angle_in_y_x>},
      {"atan2", "x x", angle + "2*x*y/(s*s)", ordinary, path<angle_in_y_y>, {"-y", "x"}},
      {"sinh", "x x", "sinh(x)"},
      {"cosh", "x x", "cosh(x)"},
      {"tanh", "x x", "s = 1/cosh(x); -2*tanh(x)*s*s"},
      {"asinh", "x x", "d = 1/hypot(1, x); where(isinf(x), 0, -(x*d)*d*d)"},
      {"acosh", "x x", "d = rsqrt(x - 1)*rsqrt(x + 1); where(x == inf, 0, -(x*d)*d*d)"},
      {"atanh", "x x", "d = 1/((1 - x)*(1 + x)); where(abs(x) > 1, nan, 2*x*(d*d))"},
  };
}

SecondRules exponentials_and_powers() {
  const std::string power = "p = pow(x, y); ";
  const std::string ordinary = sized({"p"}, 1e-100, 1e100) + " and " + moderate({"x", "y"});
  return {
      {"exp", "x x", "exp(x)"},
      {"exp2", "x x", "h = exp2(x/2); h*0.4804530139182014*h"},
      {"exp10", "x x", "h = exp10(x/2); h*5.301898110478398*h"},
      {"expm1", "x x", "exp(x)"},
      {"log", "x x", "where(x < 0, nan, -1/x/x)"},
      {"log2", "x x", "where(x < 0, nan, -1.4426950408889634/x/x)"},
      {"log10", "x x", "where(x < 0, nan, -0.4342944819032518/x/x)"},
      {"log1p", "x x", "where(x < -1, nan, -1/(1 + x)/(1 + x))"},
      {"logaddexp", "x x", "t = exp(-abs(x - y)); t/((1 + t)*(1 + t))"},
      {"logaddexp", "x y", "t = exp(-abs(x - y)); -t/((1 + t)*(1 + t))"},
      {"logaddexp", "y y", "t = exp(-abs(x - y)); t/((1 + t)*(1 + t))"},
      {"sqrt", "x x", "-0.25/abs(sqrt(x))/abs(x)"},
      {"rsqrt", "x x", "0.75*rsqrt(x)/x/x"},
      {"cbrt", "x x", "c = cbrt(x); -2/9/(c*c)/x"},
      {"rcbrt", "x x", "4/9*rcbrt(x)/x/x"},
      {"pow", "x x", power + "y*(y - 1)*(p/(x*x))", ordinary, path<power_in_x_x>},
      {"pow", "x y", power + "(1 + y*log(x))*(p/x)", ordinary, path<power_in_x_y>},
      {"pow", "y y", power + "l = log(x); l*l*p", in_range({"p", "x"}), path<power_in_y_y>},
  };
}

SecondRules rules() {
  SecondRules all = circular_and_hyperbolic();
  append(all, exponentials_and_powers());
  add_length<false>(all, "hypot", 2);
  add_length<false>(all, "norm3d", 3);
  add_length<false>(all, "norm4d", 4);
  add_length<true>(all, "rhypot", 2);
  add_length<true>(all, "rnorm3d", 3);
  add_length<true>(all, "rnorm4d", 4);
  return all;
}

}  // namespace
}  // namespace elementary::second

SecondRules elementary_second_rules() {
  return elementary::second::rules();
}

}  // namespace ndfn::math
