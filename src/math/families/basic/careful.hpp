// The careful paths of the basic functions. Each is exact, or rounds as NumPy does.
#pragma once

namespace ndfn::math::basic {

double careful_fma(double x, double y, double z);
double careful_fmod(double x, double y);
double careful_modulo(double x, double y);
double careful_remainder(double x, double y);
double careful_floor_divide(double x, double y);
double careful_whole_quotient(double x, double y);

double careful_bitwise_and(double x, double y);
double careful_bitwise_or(double x, double y);
double careful_bitwise_xor(double x, double y);
double careful_left_shift(double x, double n);
double careful_right_shift(double x, double n);

double careful_ldexp(double x, double n);
double careful_logb(double x);
double careful_ilogb(double x);

double careful_nextafter(double x, double y);
double careful_nextafter_float32(double x, double y);
double careful_nextafter_float16(double x, double y);

// The nearest number of the type, or x itself if that would be infinite.
double careful_as_float32(double x);
double careful_as_float16(double x);

}  // namespace ndfn::math::basic
