// A derivative is in x, unless it names a parameter.
#pragma once

namespace ndfn::math::hypergeometric {

double careful_hyp0f1(double b, double x);
double careful_hyp0f1_derivative(double b, double x);
double careful_hyp0f1_b_derivative(double b, double x);

double careful_hyp1f1(double a, double b, double x);
double careful_hyp1f1_derivative(double a, double b, double x);
double careful_hyp1f1_a_derivative(double a, double b, double x);
double careful_hyp1f1_b_derivative(double a, double b, double x);

}  // namespace ndfn::math::hypergeometric
