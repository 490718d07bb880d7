// Carlson's symmetric integrals at any arguments. A slope is a derivative in the first argument,
// unless it names another.
#pragma once

namespace ndfn::math::elliptic {

double careful_rc(double x, double y);
double careful_rc_slope(double x, double y);
double careful_rc_y_slope(double x, double y);

double careful_rf(double x, double y, double z);
double careful_rf_slope(double x, double y, double z);

double careful_rd(double x, double y, double z);
double careful_rd_slope(double x, double y, double z);
double careful_rd_z_slope(double x, double y, double z);

double careful_rg(double x, double y, double z);
double careful_rg_slope(double x, double y, double z);

double careful_rj(double x, double y, double z, double p);
double careful_rj_slope(double x, double y, double z, double p);
double careful_rj_p_slope(double x, double y, double z, double p);

}  // namespace ndfn::math::elliptic
