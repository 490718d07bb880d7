// Second derivatives in long double, at any arguments but NaN.
#pragma once

#include "math/precise/long_double.hpp"

namespace ndfn::math::gamma::second {

LongDouble rgamma_in_x_x(double x);

LongDouble beta_in_a_a(double a, double b);
LongDouble beta_in_a_b(double a, double b);
LongDouble betaln_in_a_a(double a, double b);
LongDouble betaln_in_a_b(double a, double b);

LongDouble poch_in_x_x(double x, double m);
LongDouble poch_in_x_m(double x, double m);
LongDouble poch_in_m_m(double x, double m);

LongDouble binom_in_n_n(double n, double k);
LongDouble binom_in_n_k(double n, double k);
LongDouble binom_in_k_k(double n, double k);

}  // namespace ndfn::math::gamma::second
