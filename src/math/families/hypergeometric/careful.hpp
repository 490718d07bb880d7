// A slope is a derivative in x, unless it names a parameter.
#pragma once

namespace ndfn::math::hypergeometric {

double careful_hyp0f1(double b, double x);
double careful_hyp0f1_slope(double b, double x);
double careful_hyp0f1_b_slope(double b, double x);

double careful_hyp1f1(double a, double b, double x);
double careful_hyp1f1_slope(double a, double b, double x);
double careful_hyp1f1_a_slope(double a, double b, double x);
double careful_hyp1f1_b_slope(double a, double b, double x);

}  // namespace ndfn::math::hypergeometric
