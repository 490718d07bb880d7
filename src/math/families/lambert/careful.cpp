// Each solves w + log(w / x) = 0 by the fourth-order iteration of Fritsch, Shafer and Crowley
// (1973).
//
//   x < -1/4     from the series about the branch point; the unknown is 1 + w, which is small there
//   W_0 beyond   from Winitzki's approximation (2003)
//   W_-1 beyond  from the first terms of the series at 0
#include "math/families/lambert/careful.hpp"

#include "math/families/gamma/careful_methods.hpp"

namespace ndfn::math::lambert {
namespace {

struct Root {
  LongDouble w;
  LongDouble one_plus_w;
};

// `residual` gives z = log(x / w) - w. A step multiplies w by 1 + epsilon, where
//
//   epsilon = z (q - z) / ((1 + w) (q - 2 z)),   q = 2 (1 + w) (1 + w + 2 z / 3)
//
// The order is four, so about 2^-72 is left after a relative step of 2^-18.
template <class Residual>
Root refined(Root root, Residual residual) {
  for (int step = 0; step < 6; ++step) {
    const LongDouble z = residual(root);
    const LongDouble q = 2 * root.one_plus_w * (root.one_plus_w + z * (2.0L / 3));
    const LongDouble epsilon = z * (q - z) / (root.one_plus_w * (q - 2 * z));
    const LongDouble change = epsilon * root.w;
    root = {root.w + change, root.one_plus_w + change};
    if (std::fabs(epsilon) < 0x1p-18L &&
        std::fabs(epsilon) < 0x1p-18L * std::fabs(root.one_plus_w)) {
      break;
    }
  }
  return root;
}

// W_0(x) within 5%, from log(1 + x).
Root principal_guess(double logarithm) {
  const LongDouble w = logarithm * (1 - std::log1p(logarithm) / (2 + logarithm));
  return {w, 1 + w};
}

Root lower_guess(double x) {
  const double once = std::log(-x);
  const double twice = std::log(-once);
  const LongDouble w = once - twice + twice / once;
  return {w, 1 + w};
}

Root beside_branch_point(Branch branch, LongDouble x) {
  const LongDouble distance = std::numbers::e_v<LongDouble> * ((x + inverse_e) + inverse_e_rest);
  if (distance < 0) return {not_a_number, not_a_number};
  const LongDouble p = (branch == Branch::principal ? 1 : -1) * std::sqrt(2 * distance);
  const LongDouble guess = p * (1 + p * (p * (11.0L / 72) - 1.0L / 3));
  const LongDouble target = std::log1p(-distance);
  return refined({guess - 1, guess},
                 [target](Root root) { return target - gamma::log1p_less_x(-root.one_plus_w); });
}

// For finite x other than 0, and on the lower branch x < 0.
Root root_at(Branch branch, LongDouble x) {
  if (x < -0.25L) return beside_branch_point(branch, x);
  const auto rough = static_cast<double>(x);
  return refined(
      branch == Branch::principal ? principal_guess(std::log1p(rough)) : lower_guess(rough),
      [x](Root root) { return std::log(x / root.w) - root.w; });
}

}  // namespace

LongDouble lambert_w(Branch branch, LongDouble x) {
  if (branch == Branch::lower && !(x < 0)) return x == 0 ? -infinity : not_a_number;
  if (branch == Branch::principal && (std::fabs(x) < epsilon_l || !(x < infinity))) return x;
  return root_at(branch, x).w;
}

LongDouble lambert_w_derivative(Branch branch, LongDouble x) {
  if (x == 0 || !(x < infinity) || (branch == Branch::lower && x > 0)) {
    return branch == Branch::principal ? std::exp(-x) : lambert_w(branch, x);
  }
  const Root root = root_at(branch, x);
  return root.w / (x * root.one_plus_w);
}

LongDouble wright_omega(LongDouble x) {
  if (x < 0) return lambert_w(Branch::principal, std::exp(x));
  if (!std::isfinite(x)) return x;
  const auto rough = static_cast<double>(x);
  return refined(principal_guess(rough + std::log1p(std::exp(-rough))),
                 [x](Root root) { return (x - root.w) - std::log(root.w); })
      .w;
}

}  // namespace ndfn::math::lambert
