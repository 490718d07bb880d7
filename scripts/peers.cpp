// The benchmark's compiled peers, as loops that Python calls: PEER_FUNCTION_DTYPE(n, x, out,
// count).
#include <boost/math/special_functions/bessel.hpp>
#include <cmath>
#include <cstddef>

#if __has_include(<gsl/gsl_sf_bessel.h>)
#include <gsl/gsl_sf_bessel.h>
#define WITH_GSL(code) code
#else
#define WITH_GSL(code)
#endif

namespace {

namespace policies = boost::math::policies;
const policies::policy<policies::promote_float<false>, policies::promote_double<false>,
                       policies::overflow_error<policies::ignore_error>>
    unpromoted;

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses, misc-unused-parameters)
#define LOOP(name, Type, value)                                                     \
  extern "C" void name(const int* n, const Type* x, Type* out, std::size_t count) { \
    for (std::size_t i = 0; i < count; ++i) out[i] = value;                         \
  }

#define PEERS(name, boost_name, gsl_name, order, ...)                                    \
  LOOP(boost_##name##_float32, float, boost::math::boost_name(order, x[i], unpromoted))  \
  LOOP(boost_##name##_float64, double, boost::math::boost_name(order, x[i], unpromoted)) \
  LOOP(glibc_##name##_float32, float, ::name##f(__VA_ARGS__))                            \
  LOOP(glibc_##name##_float64, double, ::name(__VA_ARGS__))                              \
  WITH_GSL(LOOP(gsl_##name##_float64, double, gsl_sf_bessel_##gsl_name(__VA_ARGS__)))

PEERS(j0, cyl_bessel_j, J0, 0, x[i])
PEERS(j1, cyl_bessel_j, J1, 1, x[i])
PEERS(y0, cyl_neumann, Y0, 0, x[i])
PEERS(y1, cyl_neumann, Y1, 1, x[i])
PEERS(jn, cyl_bessel_j, Jn, n[i], n[i], x[i])
PEERS(yn, cyl_neumann, Yn, n[i], n[i], x[i])
// NOLINTEND(bugprone-macro-parentheses, misc-unused-parameters)
