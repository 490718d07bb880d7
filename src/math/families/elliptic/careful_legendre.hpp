// Legendre's integrals, with the parameter m or its complement p = 1 - m.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math::elliptic {

struct HalfTurns;

// K(1 - p) and E(1 - p).
Wide complete_first(Wide p);
Wide complete_second(Wide p);

// The derivative of F(phi, 1 - p) in m, given delta = sqrt(1 - m sin(phi)^2).
Wide first_kind_m_slope(const HalfTurns& phi, Wide delta, Wide p);

double careful_ellipk(double m);
double careful_ellipkm1(double p);
double careful_ellipe(double m);

double careful_ellipkinc(double phi, double m);
double careful_ellipkinc_slope(double phi, double m);
double careful_ellipkinc_m_slope(double phi, double m);
double careful_ellipeinc(double phi, double m);
double careful_ellipeinc_slope(double phi, double m);
double careful_ellipeinc_m_slope(double phi, double m);

}  // namespace ndfn::math::elliptic
