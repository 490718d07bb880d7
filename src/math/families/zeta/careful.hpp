// Each function in long double. A derivative is in s, unless it names q.
#pragma once

namespace ndfn::math::zeta {

double careful_zeta(double s);
double careful_zeta_derivative(double s);
double careful_hurwitz_zeta(double s, double q);
double careful_hurwitz_zeta_derivative(double s, double q);
double careful_hurwitz_zeta_q_derivative(double s, double q);

}  // namespace ndfn::math::zeta
