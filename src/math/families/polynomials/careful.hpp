// Each polynomial at any real arguments.
#pragma once

#include "math/precise/part.hpp"

namespace ndfn::math::polynomials {

double careful_chebyt(double n, double x);
double careful_chebyu(double n, double x);
double careful_legendre(double n, double x);
double careful_hermite(double n, double x);
double careful_hermitenorm(double n, double x);
double careful_laguerre(double n, double x);

double careful_genlaguerre(Part part, double n, double alpha, double x);
double careful_gegenbauer(Part part, double n, double alpha, double x);
double careful_jacobi(Part part, double n, double alpha, double beta, double x);
double careful_lpmv(Part part, double m, double n, double x);

}  // namespace ndfn::math::polynomials
