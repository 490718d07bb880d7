#include "math/families/elliptic/careful.hpp"
#include "math/families/elliptic/careful_second.hpp"
#include "math/families/fallback/writing.hpp"

namespace ndfn::math {
namespace elliptic::second {
namespace {

using namespace fallback;

// Steps for K'' and E'' in m, given m and p = 1 - m. The equations (from DLMF 19.4.1 and 19.4.2)
// cancel by 1 / |m|, so beside 0 the series (19.5.1 and 19.5.2) take over, to 1e-14.
std::string complete_steps(std::string_view m, std::string_view p, std::string_view k) {
  const auto differentiated = [&](bool second_kind) {
    return series("cm", 7, [second_kind, root = 0.5L](LongDouble j) mutable {
      root *= (j + 1.5L) / (j + 2);
      return pi_l / 2 * root * root * (j + 2) * (j + 1) / (second_kind ? -2 * j - 3 : 1);
    });
  };
  return fmt::format(
      "cm = {}; cp = {}; dk = -ellipkm1_derivative(cp); de = -ellipem1_derivative(cp);"
      "ddk = where(abs(cm) < 1/128, {}, where(cp == 0, inf, where(cp == inf, 0,"
      "  ({}/4 + 2*((0.5 - cp)*dk))/cm/cp)));"
      "dde = where(abs(cm) < 1/128, {}, where(cp == 0, -inf, -(de + dk)/2/cm));",
      m, p, differentiated(false), k, differentiated(true));
}

template <auto F, Legendre Kind>
LongDouble of_kind(double phi, double m) {
  return F(Kind, phi, m);
}

// The derivatives in m are multiples of s^3 R_D (DLMF 19.25.10 and 19.25.13), where s is the sine
// of what is left after whole half turns.
SecondRules legendre_integrals() {
  using enum Legendre;
  const std::string complete = complete_steps("m", "1 - m", "ellipk(m)");
  const std::string angle = "s = sin(phi); c = cos(phi); delta = ellipeinc_derivative(phi, m);";
  const std::string usual = "1e-30 < abs(phi) < 1e9 and (1e-60 < abs(m) < 1e30 or m == 0)";
  const auto in_m_twice = [&](std::string_view rest, std::string_view whole) {
    return fmt::format(
        "{}{}t = where(c < 0, -s, s); turns = rint(phi/pi - copysign(0.25, t));"
        "t*(t*t)*(t*t)*{}/6 + where(turns == 0, 0, 2*turns*{})",
        complete, angle, rest, whole);
  };
  return {
      {"ellipk", "m m", complete + "ddk"},
      {"ellipe", "m m", complete + "dde"},
      {"ellipkm1", "p p", complete_steps("1 - p", "p", "ellipkm1(p)") + "ddk"},
      {"ellipkinc", "phi phi", angle + "m*s*c/(delta*delta*delta)", usual,
       path<of_kind<legendre_in_phi_phi, first_kind>>},
      {"ellipkinc", "phi m", angle + "s*s/(2*delta*delta*delta)", usual,
       path<of_kind<legendre_in_phi_m, first_kind>>},
      {"ellipkinc", "m m", in_m_twice("-elliprd_z_derivative(c*c, 1, delta*delta)", "ddk"), usual,
       path<of_kind<legendre_in_m_m, first_kind>>},
      {"ellipeinc", "phi phi", angle + "-m*s*c/delta", usual,
       path<of_kind<legendre_in_phi_phi, second_kind>>},
      {"ellipeinc", "phi m", angle + "-s*s/(2*delta)", usual,
       path<of_kind<legendre_in_phi_m, second_kind>>},
      {"ellipeinc", "m m", in_m_twice("elliprd_derivative(delta*delta, c*c, 1)", "dde"), usual,
       path<of_kind<legendre_in_m_m, second_kind>>},
  };
}

// From the first derivatives in u (DLMF 22.13(i)).
SecondRules jacobi_functions() {
  const std::string values =
      "sn = ellipj_sn(u, m); cn = ellipj_cn(u, m); dn = ellipj_dn(u, m);"
      "sn_m = ellipj_sn_m_derivative(u, m); cn_m = ellipj_cn_m_derivative(u, m);"
      "dn_m = ellipj_dn_m_derivative(u, m);";
  // Beside m = 1 the terms cancel by up to 1 / max(cn^2, sqrt|1 - m|). At m = 1 there is a closed
  // form, from DLMF 22.10.7.
  const std::string sn_mixed =
      "cancels = abs(1 - m) < 2**-30 and abs(cn) < 2**-9;"
      "where(m == 1, -clip(u, -1000, 1000)*sn*cn*cn/2, where(cancels, nan, cn_m*dn + cn*dn_m))";
  return {
      {"ellipj_sn", "u u", values + "-(sn*dn*dn + m*sn*cn*cn)"},
      {"ellipj_cn", "u u", values + "cn*(m*sn*sn - dn*dn)"},
      {"ellipj_dn", "u u", values + "m*(dn*((sn - cn)*(sn + cn)))"},
      {"ellipj_sn", "u m", values + sn_mixed},
      {"ellipj_cn", "u m", values + "-(sn_m*dn + sn*dn_m)"},
      {"ellipj_dn", "u m", values + "-(sn*cn + m*(sn_m*cn + sn*cn_m))", "abs(m) < 1e100",
       path<careful_dn_mixed_derivative>},
  };
}

template <Carlson Integral, std::size_t I, std::size_t J>
double carlson(const double* args) {
  constexpr std::size_t count = Integral == Carlson::rc ? 2 : Integral == Carlson::rj ? 4 : 3;
  std::array<double, 4> arguments{1, 1, 1, 1};
  std::copy_n(args, count, arguments.begin());
  return static_cast<double>(of_carlson(Integral, I, J, arguments));
}

std::string all_ordinary(std::string_view names) {
  std::string text;
  for (const char name : names)
    text += fmt::format("{}1e-30 < {} < 1e30", text.empty() ? "" : " and ", name);
  return text;
}

// The first derivatives of R_F are multiples of R_D (DLMF 19.18.1), and R_C(x, y) is R_F(x, y, y).
SecondRules from_rd() {
  using enum Carlson;
  const std::string two = all_ordinary("xy");
  const std::string three = all_ordinary("xyz");
  SecondRules all{
      {"elliprc", "x x", "-elliprd_z_derivative(y, y, x)/6", two, carlson<rc, 0, 0>},
      {"elliprc", "x y", "-elliprd_derivative(y, y, x)/3", two, carlson<rc, 0, 1>},
      {"elliprc", "y y", "-(elliprd_derivative(y, x, y) + elliprd_z_derivative(x, y, y))/3", two,
       carlson<rc, 1, 1>},
  };
  for (const auto& [x, y, z] :
       {std::array<std::string, 3>{"x", "y", "z"}, {"y", "z", "x"}, {"z", "x", "y"}}) {
    const std::string twice = fmt::format("{0} {0}", x);
    const std::string mixed = fmt::format("{} {}", x, y);
    const std::string turned = fmt::format("({}, {}, {})", y, z, x);
    append(
        all,
        {
            {"elliprf",
             twice,
             fmt::format("-elliprd_z_derivative{}/6", turned),
             three,
             carlson<rf, 0, 0>,
             {x, y, z}},
            {"elliprf",
             mixed,
             fmt::format("-elliprd_derivative{}/6", turned),
             three,
             carlson<rf, 0, 1>,
             {x, y, z}},
            {"elliprg",
             twice,
             fmt::format("-(1.5*elliprd{0} + {1}*elliprd_z_derivative{0})/12", turned, x),
             three,
             path<rg_in_x_x>,
             {x, y, z}},
            {"elliprg",
             mixed,
             fmt::format("low = min({0}, {1}); high = max({0}, {1});"
                         "-(elliprd({2}, low, high)/2 + low*elliprd_derivative(high, {2}, low))/12",
                         x, y, z),
             three,
             path<rg_in_x_y>,
             {x, y, z}},
        });
  }
  return all;
}

// R_D and R_J are integrals of a product of powers (t + x_i)^-b_i, with the degree -3/2. So
//
//   (x_i - x_j) R_ij = b_j R_i - b_i R_j      (DLMF 19.18.12)
//   the sum of x_j R_ij over j = -(5/2) R_i   (from 19.18.11)
//
// These are trusted while they cancel by under 2^12. `steps` names each R_i as r_i.
void add_by_euler(SecondRules& all, std::string_view name, std::string_view steps,
                  std::string_view names, const std::vector<double>& b,
                  const std::vector<CarefulPath>& careful) {
  const auto mixed = [&](std::size_t i, std::size_t j) {
    return fmt::format("({3}*r_{0} - {2}*r_{1})/({0} - {1})", names[i], names[j], b[i], b[j]);
  };
  const auto size = [&](std::size_t i, std::size_t j) {
    return fmt::format("abs({2}*r_{0}/({0} - {1}))", names[i], names[j], b[j]);
  };
  auto next_path = careful.begin();
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::string sum = fmt::format("2.5*r_{}", names[i]);
    std::string sizes = fmt::format("abs({})", sum);
    for (std::size_t j = 0; j < names.size(); ++j) {
      if (j == i) continue;
      sum += fmt::format(" + {}*{}", names[j], mixed(i, j));
      sizes += fmt::format(" + {}*{}", names[j], size(i, j));
    }
    for (std::size_t j = i; j < names.size(); ++j) {
      all.push_back({name, fmt::format("{} {}", names[i], names[j]),
                     fmt::format("{}{}", steps,
                                 i == j ? fmt::format("-({})/{}", sum, names[i]) : mixed(i, j)),
                     fmt::format("{} and 4096*abs(estimate) > {}", all_ordinary(names),
                                 i == j ? fmt::format("({})/{}", sizes, names[i]) : size(i, j)),
                     *next_path++});
    }
  }
}

SecondRules rules() {
  using enum Carlson;
  SecondRules all = legendre_integrals();
  append(all, jacobi_functions());
  append(all, from_rd());
  append(all, {{"agm", "a a", "agm_in_a_twice(a, b)"},
               {"agm", "a b", "agm_in_both(a, b)"},
               {"agm", "b b", "agm_in_a_twice(b, a)"}});
  add_by_euler(all, "elliprd",
               "r_x = elliprd_derivative(x, y, z); r_y = elliprd_derivative(y, x, z);"
               "r_z = elliprd_z_derivative(x, y, z);",
               "xyz", {0.5, 0.5, 1.5},
               {carlson<rd, 0, 0>, carlson<rd, 0, 1>, carlson<rd, 0, 2>, carlson<rd, 1, 1>,
                carlson<rd, 1, 2>, carlson<rd, 2, 2>});
  add_by_euler(all, "elliprj",
               "r_x = elliprj_derivative(x, y, z, p); r_y = elliprj_derivative(y, z, x, p);"
               "r_z = elliprj_derivative(z, x, y, p); r_p = elliprj_p_derivative(x, y, z, p);",
               "xyzp", {0.5, 0.5, 0.5, 1},
               {carlson<rj, 0, 0>, carlson<rj, 0, 1>, carlson<rj, 0, 2>, carlson<rj, 0, 3>,
                carlson<rj, 1, 1>, carlson<rj, 1, 2>, carlson<rj, 1, 3>, carlson<rj, 2, 2>,
                carlson<rj, 2, 3>, carlson<rj, 3, 3>});
  return all;
}

}  // namespace
}  // namespace elliptic::second

SecondRules elliptic_second_rules() {
  return elliptic::second::rules();
}

}  // namespace ndfn::math
