// A series that the compiler has derived, in the form that kernels evaluate.
#pragma once

#include <array>
#include <cstddef>

#include "math/core/polynomial.hpp"
#include "math/precise/long_double.hpp"

namespace ndfn::math {

// Its first even or odd terms, as a polynomial in the square. The errors are those of truncation.
template <std::size_t Single, std::size_t Full, std::size_t Terms>
constexpr Fit<Single, Full> series_part(const std::array<LongDouble, Terms>& series,
                                        std::size_t parity, double single_error,
                                        double full_error) {
  Fit<Single, Full> part{{single_error, {}}, {full_error, {}}};
  for (std::size_t k = 0; k < Full; ++k) {
    part.full.coefficients[k] = static_cast<double>(series[2 * k + parity]);
    if (k < Single) part.single.coefficients[k] = part.full.coefficients[k];
  }
  return part;
}

}  // namespace ndfn::math
