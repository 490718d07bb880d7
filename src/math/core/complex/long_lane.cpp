#include "math/core/complex/long_lane.hpp"

#include <algorithm>

namespace ndfn::math {
namespace {

quad::Real as_quad(LongTwofold x) {
  return static_cast<quad::Real>(x.high.value) + x.low.value;
}

}  // namespace

LongTwofold as_twofold(quad::Real x) {
  const auto high = static_cast<LongDouble>(x);
  return Extended<LongLane>{high, static_cast<LongDouble>(x - high)};
}

// The library reduces each part exactly, however large it is.
LongComplex unit(const LongTwofold& x) {
  const auto of_part = [](LongDouble part) { return LongComplex{std::cos(part), std::sin(part)}; };
  return x.low.value == 0 ? of_part(x.high.value) : of_part(x.high.value) * of_part(x.low.value);
}

LongComplex half_turns(const LongLane& x) {
  return {cos_pi(x.value), sin_pi(x.value)};
}

LongLane real_expm1(const LongLane& x) {
  return std::expm1(x.value);
}

// The exponential stays finite, so that a zero part stays zero. At its limit, the result is out of
// a double's range for any factor from 1e-1800 to 1e1800.
LongComplex times_real_exp(const LongComplex& factor, const LongTwofold& x) {
  constexpr LongDouble limit = 5000;
  const LongDouble high = x.high.value;
  return factor * LongLane(std::exp(std::clamp(high, -limit, limit)) *
                           (std::fabs(high) < limit ? 1 + x.low.value : 1));
}

LongComplex complex_log(const LongComplex& z) {
  return {std::log(std::hypot(z.re.value, z.im.value)), std::atan2(z.im.value, z.re.value)};
}

LongTwofold twofold_log(LongTwofold x) {
  return as_twofold(quad::log(as_quad(x)));
}

Complex<LongTwofold> twofold_log(const Complex<LongTwofold>& z) {
  const quad::Real y = z.im.low.value == 0 ? z.im.high.value : as_quad(z.im);
  return {twofold_log(norm(z)).scaled(0.5), as_twofold(quad::atan2(y, as_quad(z.re)))};
}

}  // namespace ndfn::math
