// Each function in long double. A derivative is in the first argument, unless it names
// lmbda.
#pragma once

namespace ndfn::math::information {

double careful_expit(double x);
double careful_log_expit(double x);
double careful_logit(double p);
double careful_exprel(double x);
double careful_exprel_derivative(double x);
double careful_sinc(double x);
double careful_sinc_derivative(double x);

double careful_entr(double p);
double careful_xlogy(double x, double y);
double careful_xlog1py(double x, double y);
double careful_log_ratio(double x, double y);
double careful_rel_entr(double x, double y);
double careful_rel_entr_derivative(double x, double y);
double careful_kl_div(double x, double y);

double careful_boxcox(double x, double lmbda);
double careful_boxcox_lmbda_derivative(double x, double lmbda);
double careful_boxcox1p(double x, double lmbda);
double careful_boxcox1p_lmbda_derivative(double x, double lmbda);
double careful_inv_boxcox(double y, double lmbda);
double careful_inv_boxcox1p(double y, double lmbda);
double careful_inv_boxcox_derivative(double y, double lmbda);
double careful_inv_boxcox_lmbda_derivative(double y, double lmbda);

double careful_huber(double delta, double r);
double careful_pseudo_huber(double delta, double r);

}  // namespace ndfn::math::information
