// The careful paths of the basic functions. Each is exact.
#pragma once

namespace ndfn::math::basic {

double careful_fma(double x, double y, double z);
double careful_fmod(double x, double y);
double careful_modulo(double x, double y);
double careful_remainder(double x, double y);

double careful_ldexp(double x, double n);
double careful_logb(double x);
double careful_ilogb(double x);

double careful_nextafter(double x, double y);
double careful_nextafter_float32(double x, double y);
double careful_nextafter_float16(double x, double y);

}  // namespace ndfn::math::basic
