// Carlson's symmetric integrals at any arguments. A derivative is in the first argument,
// unless it names another.
#pragma once

namespace ndfn::math::elliptic {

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
