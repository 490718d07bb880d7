// Each function in long double. A derivative is in the first argument, unless it names
// another.
#pragma once

namespace ndfn::math::gamma {

double careful_gamma(double x);
double careful_rgamma(double x);
double careful_rgamma_derivative(double x);
double careful_gammaln(double x);
double careful_digamma(double x);
double careful_polygamma(double n, double x);

double careful_beta(double a, double b);
double careful_beta_derivative(double a, double b);
double careful_betaln(double a, double b);
double careful_betaln_derivative(double a, double b);

double careful_poch(double x, double m);
double careful_poch_derivative(double x, double m);
double careful_poch_m_derivative(double x, double m);

double careful_binom(double n, double k);
double careful_binom_derivative(double n, double k);
double careful_binom_k_derivative(double n, double k);

double careful_factorial(double n);

}  // namespace ndfn::math::gamma
