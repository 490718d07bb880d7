// ber + i bei and ker + i kei both solve f'' = i f - f' / x (DLMF 10.61.3).
#include "math/families/fallback/writing.hpp"
#include "math/families/kelvin/careful.hpp"

namespace ndfn::math {
namespace kelvin::second {
namespace {

using namespace fallback;

// `turned` is the same component of i f, with {} in the place of the derivative's letter.
template <Kind K, Component C>
SecondRules rules_of(std::string_view name, std::string_view derivative, std::string_view turned) {
  const std::string steps =
      fmt::format("g = {}; d = {}(x)/x;", fmt::format(fmt::runtime(turned), ""), derivative);
  const std::string usual = sized({"x"}, 1e-30, 950) + " and abs(estimate) > 1e-6*abs(g)";
  std::string third = fmt::format("{} + (2*d - g)/x", fmt::format(fmt::runtime(turned), "p"));
  if (K == Kind::i && C == Component::imaginary) {
    // That cancels by 1 / x^4. Five terms of the series are within 1e-16 under 1.
    const auto coefficient = [](LongDouble j) {
      const LongDouble k = 2 * j + 3;
      return (is_odd(j) ? 1 : -1) * 2 * k * (2 * k - 1) * (2 * k - 2) /
             std::pow(std::tgamma(k + 1) * std::exp2(k), 2);
    };
    third =
        fmt::format("s = x*x*x*x; where(s < 1, x*x*x*{}, {})", series("s", 5, coefficient), third);
  }
  return {{name, "x x", steps + "g - d", usual, careful_kelvin<K, C, 2>},
          {derivative, "x", steps + "g - d", usual, careful_kelvin<K, C, 2>},
          {derivative, "x x", steps + third, sized({"x"}, 1e-30, 950), careful_kelvin<K, C, 3>}};
}

SecondRules rules() {
  using enum Kind;
  using enum Component;
  SecondRules all = rules_of<i, real>("ber", "berp", "-bei{}(x)");
  append(all, rules_of<i, imaginary>("bei", "beip", "ber{}(x)"));
  append(all, rules_of<k, real>("ker", "kerp", "-kei{}(x)"));
  append(all, rules_of<k, imaginary>("kei", "keip", "ker{}(x)"));
  return all;
}

}  // namespace
}  // namespace kelvin::second

SecondRules kelvin_second_rules() {
  return kelvin::second::rules();
}

}  // namespace ndfn::math
