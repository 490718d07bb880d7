// The derivatives in x come from the orders below (DLMF 11.4.27, 11.4.31), for H and L alike.
#include "math/families/fallback/differences.hpp"
#include "math/families/struve/careful.hpp"

namespace ndfn::math {
namespace struve::second {
namespace {

using namespace fallback;

template <Kind K>
SecondRules rules_of(std::string_view name) {
  const std::string steps = fmt::format("f = {0}(v, x); g = {0}(v - 1, x);", name);
  // Below -1, the functions are sensitive to the rounding of an order beside a half-integer.
  const std::string usual =
      fmt::format("abs(v) < 256 and (v > -1 or (v - 2) + 2 == v) and {} and {}",
                  sized({"x"}, 1e-30, 1e30), sized({"f"}, 1e-200, 1e200));
  return {
      by_differences(
          name,
          {fmt::format("{}({{}}, x)", name), "v",
           "where(abs(v) < 200 and x > 0, 1/(12*(3 + abs(log(x/2)) + log1p(abs(v)))), nan)"},
          careful_path<careful_struve_in_v<K>>),
      {name, "x", steps + "g - v/x*f", usual + " and abs(estimate) > 1e-5*abs(g)",
       careful_path<careful_struve<K, 1>>},
      {name, "x x",
       fmt::format("{}p = (1 - 2*v)/x*g; q = v*(v + 1)/(x*x)*f; {}(v - 2, x) + p + q", steps, name),
       usual + " and 1024*abs(estimate) > abs(p) + abs(q) + abs(f)*min(1, 1/x/x)",
       careful_path<careful_struve<K, 2>>},
  };
}

}  // namespace
}  // namespace struve::second

SecondRules struve_second_rules() {
  SecondRules all = struve::second::rules_of<struve::Kind::h>("struve");
  fallback::append(all, struve::second::rules_of<struve::Kind::l>("modstruve"));
  return all;
}

}  // namespace ndfn::math
