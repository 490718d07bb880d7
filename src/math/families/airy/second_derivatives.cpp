// By Airy's equation, w'' = x w (DLMF 9.2.1), and its derivative.
#include "math/families/airy/careful.hpp"
#include "math/families/fallback/writing.hpp"

namespace ndfn::math {
namespace airy::second {
namespace {

using namespace fallback;

LongDouble third_derivative_of_ai(LongDouble x) {
  if (x == infinity) return 0;
  const Solution ai = ai_l(x);
  return ai.value + x * ai.derivative;
}

// Ai' is subnormal from x = 104 on, and its product with x is 0 from 110 on.
SecondRules rules() {
  return {
      {"airy_ai", "x x", "airy_aip_derivative(x, airy_ai(x))"},
      {"airy_aip", "x x", "airy_ai(x) + x*airy_aip(x)", "x < 100 or 110 < x < inf",
       path<third_derivative_of_ai>},
      {"airy_bi", "x x", "x*airy_bi(x)"},
      {"airy_bip", "x x", "airy_bi(x) + x*airy_bip(x)"},
  };
}

}  // namespace
}  // namespace airy::second

SecondRules airy_second_rules() {
  return airy::second::rules();
}

}  // namespace ndfn::math
