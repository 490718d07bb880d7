// Each polynomial at any real arguments.
#pragma once

namespace ndfn::math::polynomials {

// The value, or the derivative in an argument.
enum class Wanted { value, x, alpha, beta };

double careful_chebyt(double n, double x);
double careful_chebyu(double n, double x);
double careful_legendre(double n, double x);
double careful_hermite(double n, double x);
double careful_hermitenorm(double n, double x);
double careful_laguerre(double n, double x);

double careful_genlaguerre(Wanted wanted, double n, double alpha, double x);
double careful_gegenbauer(Wanted wanted, double n, double alpha, double x);
double careful_jacobi(Wanted wanted, double n, double alpha, double beta, double x);
double careful_lpmv(Wanted wanted, double m, double n, double x);

}  // namespace ndfn::math::polynomials
