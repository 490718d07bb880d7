#include "math/families.hpp"
#include "math/families/kelvin/careful.hpp"

namespace ndfn::math {
namespace kelvin {
namespace {

template <Kind K, Component C, int Order>
Function entry(std::string_view name, std::string_view definition, std::string_view special_values,
               std::string_view derivative = in_rule_book) {
  return {
      .name = name,
      .arguments = {{"x", 0.1, 20}},
      .definition = definition,
      .domain = K == Kind::i ? "Any finite x." : "x >= 0.",
      .special_values = special_values,
      .amplitude = K == Kind::i
                       ? "For |x| > 1/2, hypot(ber(x), bei(x)), or the same of their derivatives."
                       : "For x > 1/2, hypot(ker(x), kei(x)), or the same of their derivatives.",
      .bound = long_sum_bound,
      .derivatives = {derivative},
      .kernel = Kernels::of<Kelvin<K, C, Order>>(),
      .careful = careful_kelvin<K, C, Order>};
}

std::vector<Function> functions() {
  using enum Kind;
  using enum Component;
  return {
      entry<i, real, 0>("ber", "Kelvin function, the real part of iv(0, x exp(i pi / 4)).",
                        "1 at 0.", "berp(x)"),
      entry<i, imaginary, 0>("bei",
                             "Kelvin function, the imaginary part of iv(0, x exp(i pi / 4)).",
                             "0 at 0.", "beip(x)"),
      entry<k, real, 0>("ker", "Kelvin function, the real part of kv(0, x exp(i pi / 4)).",
                        "inf at 0, and 0 at inf.", "kerp(x)"),
      entry<k, imaginary, 0>("kei",
                             "Kelvin function, the imaginary part of kv(0, x exp(i pi / 4)).",
                             "-pi / 4 at 0, and 0 at inf.", "keip(x)"),
      entry<i, real, 1>("berp", "Derivative of the Kelvin function ber.", "0 at 0."),
      entry<i, imaginary, 1>("beip", "Derivative of the Kelvin function bei.", "0 at 0."),
      entry<k, real, 1>("kerp", "Derivative of the Kelvin function ker.",
                        "-inf at 0, and 0 at inf."),
      entry<k, imaginary, 1>("keip", "Derivative of the Kelvin function kei.",
                             "0 at 0 and at inf."),
  };
}

}  // namespace
}  // namespace kelvin

Family kelvin_family() {
  return {"kelvin", kelvin::functions()};
}

}  // namespace ndfn::math
