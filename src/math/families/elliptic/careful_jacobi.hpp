// Jacobi's elliptic functions at any real u and m, and their derivatives in m.
#pragma once

namespace ndfn::math::elliptic {

double careful_sn(double u, double m);
double careful_cn(double u, double m);
double careful_dn(double u, double m);

double careful_sn_m_derivative(double u, double m);
double careful_cn_m_derivative(double u, double m);
double careful_dn_m_derivative(double u, double m);

}  // namespace ndfn::math::elliptic
