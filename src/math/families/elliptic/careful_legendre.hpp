// Legendre's integrals, with the parameter m or its complement p = 1 - m.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math::elliptic {

struct HalfTurns;

// K(1 - p) and E(1 - p).
LongDouble complete_first(LongDouble p);
LongDouble complete_second(LongDouble p);

// The derivative of F(phi, 1 - p) in m, given delta = sqrt(1 - m sin(phi)^2).
LongDouble first_kind_m_derivative(const HalfTurns& phi, LongDouble delta, LongDouble p);

double careful_ellipk(double m);
double careful_ellipkm1(double p);
double careful_ellipe(double m);

double careful_ellipkinc(double phi, double m);
double careful_ellipkinc_derivative(double phi, double m);
double careful_ellipkinc_m_derivative(double phi, double m);
double careful_ellipeinc(double phi, double m);
double careful_ellipeinc_derivative(double phi, double m);
double careful_ellipeinc_m_derivative(double phi, double m);

}  // namespace ndfn::math::elliptic
