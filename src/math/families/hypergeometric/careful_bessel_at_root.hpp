// J_v(z) at z = 2 sqrt(y), for a y that is known exactly. The phase that rounding z loses is put
// back, so the result is right at any y.
#pragma once

#include "math/families/bessel/careful.hpp"
#include "math/families/hypergeometric/careful_approximation.hpp"
#include "math/precise/angle.hpp"

namespace ndfn::math::hypergeometric {

class BesselAtRoot {
 public:
  explicit BesselAtRoot(const BigFloat& y) : z_(2 * std::sqrt(unscaled(y.leading()))) {
    // Up to here, rounding z to 64 bits moves the phase by about 2^-56 at most.
    if (z_ < 256) return;
    const BigFloat exact = sqrt(rounded_to(4 * y, limbs_for_angle(z_)));
    lost_ = sine_and_cosine(in_right_angles(exact - z_));
  }

  // The derivative, in the order alone, is a difference, which is accurate for z > |v| / 2.
  Approximation at_order(LongDual v) const {
    LongDual value = j(v.value);
    const LongDouble size = std::fabs(value.value) + (z_ > v.value ? 1 / std::sqrt(z_) : 0);
    LongDual error = 0x1p-60L * size * (64 + std::fabs(std::log(size * std::sqrt(z_))));
    if (v.derivative != 0) {
      constexpr LongDouble h = 0x1p-12L;
      const auto difference = [&](LongDouble step) {
        return j(v.value + step) - j(v.value - step);
      };
      value.derivative = v.derivative * (8 * difference(h) - difference(2 * h)) / (12 * h);
      error.derivative = error.value / h + 0x1p-40L * std::fabs(value.derivative);
    }
    return {value, error};
  }

 private:
  LongDouble j(LongDouble v) const {
    const LongDouble rough = bessel::jv_l(v, z_);
    if (lost_.sine == 0 || std::isinf(rough)) return rough;
    const LongDouble derivative = v / z_ * rough - bessel::jv_l(v + 1, z_);  // DLMF 10.6.2
    return rough * lost_.cosine + derivative * lost_.sine;
  }

  LongDouble z_;
  SineCosine lost_{0, 1};
};

}  // namespace ndfn::math::hypergeometric
