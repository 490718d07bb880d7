// The recurrences are those of careful_second.cpp. With k = 1 for I and k = -1 for K, a scaled
// function f and the logarithm L take their equations in f' and in m = f' / f,
//
//   f'' = (v^2 / x^2 - k / x) f - (2 k + 1 / x) f'
//   L'' = v^2 / x^2 - (k + m) / x - m (m + 2 k)
//
// These cancel by about x, so an expansion takes over at a large hypot(v, x).
#include "math/families/bessel/third_derivative.hpp"
#include "math/families/fallback/writing.hpp"
#include "math/families/modified_bessel/careful.hpp"
#include "math/families/modified_bessel/careful_second.hpp"
#include "math/families/modified_bessel/log_expansion.hpp"

namespace ndfn::math {
namespace modified_bessel::second {
namespace {

using namespace fallback;

template <Kind K, Form F>
LongDouble twice(LongDouble v, LongDouble x) {
  return in_x_x(K, F, v, x);
}

template <Kind K, Form F>
LongDouble mixed(LongDouble v, LongDouble x) {
  return in_v_x(K, F, v, x);
}

template <Kind K>
LongDouble spherical(LongDouble n, LongDouble x) {
  return spherical_in_x_x(K, n, x);
}

LongDouble whole_k(LongDouble n, LongDouble x) {
  return is_whole(n) ? in_x_x(Kind::k, Form::plain, n, x) : not_a_number;
}

std::string text_of(const DoubleSeries& series) {
  std::string text;
  for (const auto& coefficients : series)
    text += (text.empty() ? "(" : " + u*(") + polynomial("q", coefficients);
  return text.append(series.size(), ')');
}

// Steps for the derivatives of log_expansion.hpp, where `slope` is that of the scaled function.
std::string expansion(int k) {
  const auto& [y, z, w] = log_expansion();
  return fmt::format(
      "s = sqrt(v*v + x*x); far = s >= {1}; u = {0}/s; q = x*x*u*u;"
      "slope = ({0}*v*v/(s + x) + {2})/x; log_x_x = ({3} - v*v*u)/(x*x);"
      "log_v_x = v*u*(1 + u*{4})/x;",
      k, expansion_radius, text_of(y), text_of(z), text_of(w));
}

// The second derivative of Hankel's expansion (DLMF 10.40.1 and 10.40.2) at the order 0 or 1, to
// 2e-13 from x = 24 on.
std::string hankel(int k, int v) {
  const std::string sum = series("u", 17, [k, v, a = 1.0L](LongDouble j) mutable {
    if (j > 0) a *= -k * (4 * v * v - (2 * j - 1) * (2 * j - 1)) / (8 * j);
    return a * (j + 0.5L) * (j + 1.5L);
  });
  return fmt::format("{}*sqrt({}*u)/t/t", sum, k > 0 ? "0.5/pi" : "0.5*pi");
}

SecondRules fixed_orders() {
  using enum Kind;
  const auto scaled = [](int sign, int v, std::string_view f, std::string_view d) {
    return fmt::format(
        "t = abs(x); u = 1/t; f = {}; d = {};"
        "g = where(t < {}, ({}*u - {})*u*f - (2*{} + u)*d, {});",
        f, d, expansion_radius, v, sign, sign, hankel(sign, v));
  };
  // Under 1/8 the equation cancels by over 512, and the series leaves out under 1e-13.
  const std::string i1_rule =
      fmt::format("f = i1(x); s = x*x; where(abs(x) < 0.125, x*{}, (2*f/x - i0(x))/x + f)",
                  polynomial("s", {3.0L / 8, 5.0L / 96, 7.0L / 3072, 1.0L / 20480}));
  const std::string away_from_zero = "t > 1/256";
  return {
      {"i0",
       "x x",
       "where(abs(x) < 1e-9, 0.5, i0(x) - i1(x)/x)",
       "abs(x) < 700",
       path<twice<i, Form::plain>>,
       {"0", "x"}},
      {"i1", "x x", i1_rule, "abs(x) < 700", path<twice<i, Form::plain>>, {"1", "x"}},
      {"i0e",
       "x x",
       scaled(1, 0, "i0e(x)", "sign(x)*i0e_derivative(x)") + "g",
       away_from_zero,
       path<twice<i, Form::scaled>>,
       {"0", "x"}},
      {"i1e",
       "x x",
       scaled(1, 1, "abs(i1e(x))", "i1e_derivative(x)") + "sign(x)*g",
       away_from_zero,
       path<twice<i, Form::scaled>>,
       {"1", "x"}},
      {"k0", "x x", "k0(x) + k1(x)/abs(x)"},
      {"k1", "x x", "f = k1(x); f + (k0(x) + 2*f/abs(x))/abs(x)"},
      {"k0e",
       "x x",
       scaled(-1, 0, "k0e(x)", "kve_derivative(0, x, nan)") + "g",
       "x > 1e-60",
       path<twice<k, Form::scaled>>,
       {"0", "x"}},
      {"k1e",
       "x x",
       scaled(-1, 1, "k1e(x)", "kve_derivative(1, x, nan)") + "g",
       "x > 1e-60",
       path<twice<k, Form::scaled>>,
       {"1", "x"}},
  };
}

SecondRules plain_in_x_twice() {
  using enum Kind;
  const std::string ordinary = moderate({"x"}) + " and " + sized({"f"}, 1e-200, 1e150);
  const auto of_k = [](std::string_view name, std::string_view v) {
    return fmt::format("m = abs({1}); f = {0}(m, x); (1 + m*(m + 1)/(x*x))*f + {0}(m - 1, x)/x",
                       name, v);
  };
  const auto upwards = [](std::string_view name, std::string_view v, int weight) {
    return fmt::format("f = {0}({1}, x); (1 + {1}*({1} - 1)/(x*x))*f + {2}*{0}({1} + 1, x)/x", name,
                       v, weight);
  };
  return {
      {"kn", "x x", of_k("kn", "n"), "m < 1e5 and " + ordinary, path<whole_k>},
      {"kv", "x x", of_k("kv", "v"), "m < 1e5 and " + ordinary, path<twice<k, Form::plain>>},
      {"iv", "x x", upwards("iv", "v", -1), "-0.5 <= v < 1e5 and " + ordinary,
       path<twice<i, Form::plain>>},
      {"spherical_in", "x x", upwards("spherical_in", "n", -2), "n < 1e5 and " + ordinary,
       path<spherical<i>>},
      {"spherical_kn", "x x", upwards("spherical_kn", "n", 2), "n < 1e5 and " + ordinary,
       path<spherical<k>>},
  };
}

// The recurrences for the mixed derivatives are trusted while they cancel by under 2^12.
template <Kind K>
SecondRules of_real_order(std::string_view plain, std::string_view scaled, std::string_view log) {
  constexpr int k = K == Kind::i ? 1 : -1;
  const std::string far = expansion(k);
  const std::string domain = "1e-60 < x < 1e60 and 0 <= v < 1e60 and ";
  const std::string ordinary = domain + sized({"f"}, 1e-200, 1e150) + " and ";
  const std::string recurred = "(far or 4096*abs(near) > abs(rise) + abs(next)) and v > 1/1024";
  const auto terms = [](std::string_view name) {
    return fmt::format(
        "f = {0}(v, x); g = {0}_order_derivative(v, x); rise = (f + v*g)/x;"
        "next = {0}_order_derivative(v + 1, x);",
        name);
  };
  return {
      {plain, "v x", fmt::format("{}far = v < 0; near = rise + {}*next; near", terms(plain), k),
       ordinary + "v < 256 and " + recurred, path<mixed<K, Form::plain>>},
      // At v = 1 the equation of I cancels by 1 / x too.
      {scaled, "x x",
       fmt::format("{0}f = {1}(v, x); d = {1}_derivative(v, x, nan);"
                   "where(far, f*(log_x_x + slope*slope), (v*v/x - {2})*f/x - (2*{2} + 1/x)*d)",
                   far, scaled, k),
       ordinary + (k > 0 ? "(x > 1/64 or v > 1.5)" : "x > 0"), path<twice<K, Form::scaled>>},
      {scaled, "v x",
       fmt::format("{}{}near = rise + {}*(next - g); where(far, g*slope + f*log_v_x, near)", far,
                   terms(scaled), k),
       ordinary + recurred, path<mixed<K, Form::scaled>>},
      {log, "x x",
       fmt::format("{0}f = {1}(v, x); m = {1}_derivative(v, x, nan)/f;"
                   "near = (v*v/x - {2} - m)/x - m*(m + 2*{2}); where(far, log_x_x, near)",
                   far, scaled, k),
       domain + "(far or 128*abs(near) > 1/x + m*m and 1e-200 < f < 1e150)",
       path<twice<K, Form::logarithm>>},
      // The derivative in v of L' = v / x + k C_(v + 1) / C_v.
      {log, "v x",
       fmt::format("{0}rise = 1/x; next = ({1}_derivative(v, x) - v/x)*"
                   "({1}_order_derivative(v + 1, x) - {1}_order_derivative(v, x));"
                   "near = rise + next; where(far, log_v_x, near)",
                   far, log),
       domain + recurred, path<mixed<K, Form::logarithm>>},
  };
}

template <Kind K, Part P>
LongDouble plain_part(LongDouble v, LongDouble x) {
  return bessel_l(K, Form::plain, P, v, x);
}

template <Kind K>
SecondRule of_derivative(std::string_view derivative, std::string_view name) {
  return bessel::third_derivative_rule < plain_part<K, Part::value>,
         plain_part<K, Part::in_variable>, K == Kind::i ? 1 : -1, 1 > (derivative, name);
}

SecondRules rules() {
  SecondRules all = fixed_orders();
  append(all, plain_in_x_twice());
  append(all, {of_derivative<Kind::i>("ivp", "iv"), of_derivative<Kind::k>("kvp", "kv")});
  append(all, of_real_order<Kind::i>("iv", "ive", "log_iv"));
  append(all, of_real_order<Kind::k>("kv", "kve", "log_kv"));
  return all;
}

}  // namespace
}  // namespace modified_bessel::second

SecondRules modified_bessel_second_rules() {
  return modified_bessel::second::rules();
}

}  // namespace ndfn::math
