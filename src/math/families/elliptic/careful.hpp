// The elliptic integrals and functions at any real arguments. A derivative is in the first
// argument, unless it names another.
#pragma once

namespace ndfn::math::elliptic {

// Legendre's integrals, in careful_legendre.cpp.
double careful_ellipk(double m);
double careful_ellipkm1(double p);
double careful_ellipe(double m);

// Of K(1 - p) and E(1 - p).
double careful_ellipkm1_derivative(double p);
double careful_ellipem1_derivative(double p);

double careful_ellipkinc(double phi, double m);
double careful_ellipkinc_derivative(double phi, double m);
double careful_ellipkinc_m_derivative(double phi, double m);
double careful_ellipeinc(double phi, double m);
double careful_ellipeinc_derivative(double phi, double m);
double careful_ellipeinc_m_derivative(double phi, double m);

// Jacobi's functions, in careful_jacobi.cpp.
double careful_sn(double u, double m);
double careful_cn(double u, double m);
double careful_dn(double u, double m);

double careful_sn_m_derivative(double u, double m);
double careful_cn_m_derivative(double u, double m);
double careful_dn_m_derivative(double u, double m);
double careful_dn_mixed_derivative(double u, double m);

// Carlson's symmetric integrals, in careful_carlson.cpp.
double careful_rc(double x, double y);
double careful_rc_derivative(double x, double y);
double careful_rc_y_derivative(double x, double y);

double careful_rf(double x, double y, double z);
double careful_rf_derivative(double x, double y, double z);

double careful_rd(double x, double y, double z);
double careful_rd_derivative(double x, double y, double z);
double careful_rd_z_derivative(double x, double y, double z);

double careful_rg(double x, double y, double z);
double careful_rg_derivative(double x, double y, double z);

double careful_rj(double x, double y, double z, double p);
double careful_rj_derivative(double x, double y, double z, double p);
double careful_rj_p_derivative(double x, double y, double z, double p);

}  // namespace ndfn::math::elliptic
