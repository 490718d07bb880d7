// What the kernels and Jacobi's functions need of Legendre's integrals. Here p = 1 - m.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math::elliptic {

struct HalfTurns;

// K(1 - p) and E(1 - p).
LongDouble complete_first(LongDouble p);
LongDouble complete_second(LongDouble p);

// Their derivatives in p, for a finite p > 0.
LongDouble complete_first_derivative(LongDouble p);
LongDouble complete_second_derivative(LongDouble p);

// The derivative of F(phi, 1 - p) in m, given delta = sqrt(1 - m sin(phi)^2).
LongDouble first_kind_m_derivative(const HalfTurns& phi, LongDouble delta, LongDouble p);

}  // namespace ndfn::math::elliptic
