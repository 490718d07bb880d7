// The benchmark's compiled peers, as loops that Python calls: PEER_FUNCTION_DTYPE(columns, out,
// count). In a formula the arguments are a, b and c, and n is the first as a whole number.
#include <boost/math/special_functions.hpp>
#include <cmath>
#include <cstddef>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define LOOP(name, Type, formula)                                                          \
  extern "C" void name(const Type* const* columns, Type* out, std::size_t count) {         \
    for (std::size_t i = 0; i < count; ++i) {                                              \
      [[maybe_unused]] const Type a = columns[0][i], b = columns[1][i], c = columns[2][i]; \
      [[maybe_unused]] const int n = static_cast<int>(a);                                  \
      out[i] = formula;                                                                    \
    }                                                                                      \
  }

#define GLIBC(name, function, ...)                                \
  LOOP(glibc_##name##_float32, float, ::function##f(__VA_ARGS__)) \
  LOOP(glibc_##name##_float64, double, ::function(__VA_ARGS__))

#define BOOST(name, function, ...)                                                    \
  LOOP(boost_##name##_float32, float, boost::math::function(__VA_ARGS__, unpromoted)) \
  LOOP(boost_##name##_float64, double, boost::math::function(__VA_ARGS__, unpromoted))

#if __has_include(<gsl/gsl_sf.h>)
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf.h>
#define GSL(name, formula) LOOP(gsl_##name##_float64, double, formula)
#else
#define GSL(name, formula)
#endif
// NOLINTEND(bugprone-macro-parentheses)

namespace {

namespace policies = boost::math::policies;
const policies::policy<policies::promote_float<false>, policies::promote_double<false>,
                       policies::overflow_error<policies::ignore_error>,
                       policies::domain_error<policies::ignore_error>,
                       policies::pole_error<policies::ignore_error>,
                       policies::evaluation_error<policies::ignore_error>>
    unpromoted;

}  // namespace

GLIBC(j0, j0, a)
GLIBC(j1, j1, a)
GLIBC(y0, y0, a)
GLIBC(y1, y1, a)
GLIBC(jn, jn, n, b)
GLIBC(yn, yn, n, b)
GLIBC(gamma, tgamma, a)
GLIBC(gammaln, lgamma, a)
GLIBC(erf, erf, a)
GLIBC(erfc, erfc, a)

BOOST(j0, cyl_bessel_j, 0, a)
BOOST(j1, cyl_bessel_j, 1, a)
BOOST(y0, cyl_neumann, 0, a)
BOOST(y1, cyl_neumann, 1, a)
BOOST(jn, cyl_bessel_j, n, b)
BOOST(yn, cyl_neumann, n, b)
BOOST(jv, cyl_bessel_j, a, b)
BOOST(yv, cyl_neumann, a, b)
BOOST(spherical_jn, sph_bessel, n, b)
BOOST(spherical_yn, sph_neumann, n, b)
BOOST(i0, cyl_bessel_i, 0, a)
BOOST(i1, cyl_bessel_i, 1, a)
BOOST(k0, cyl_bessel_k, 0, a)
BOOST(k1, cyl_bessel_k, 1, a)
BOOST(kn, cyl_bessel_k, n, b)
BOOST(iv, cyl_bessel_i, a, b)
BOOST(kv, cyl_bessel_k, a, b)
BOOST(airy_ai, airy_ai, a)
BOOST(airy_aip, airy_ai_prime, a)
BOOST(airy_bi, airy_bi, a)
BOOST(airy_bip, airy_bi_prime, a)
BOOST(gamma, tgamma, a)
BOOST(gammaln, lgamma, a)
BOOST(digamma, digamma, a)
BOOST(beta, beta, a, b)
BOOST(gammainc, gamma_p, a, b)
BOOST(gammaincc, gamma_q, a, b)
BOOST(betainc, ibeta, a, b, c)
BOOST(betaincc, ibetac, a, b, c)
BOOST(erf, erf, a)
BOOST(erfc, erfc, a)
BOOST(erfinv, erf_inv, a)
BOOST(erfcinv, erfc_inv, a)
BOOST(exp1, expint, 1, a)
BOOST(expi, expint, a)
BOOST(ellipk, ellint_1, std::sqrt(a))
BOOST(ellipe, ellint_2, std::sqrt(a))
BOOST(lambertw, lambert_w0, a)
BOOST(eval_legendre, legendre_p, n, b)
BOOST(eval_chebyt, chebyshev_t, n, b)
BOOST(eval_chebyu, chebyshev_u, n, b)
BOOST(eval_hermite, hermite, n, b)
BOOST(eval_laguerre, laguerre, n, b)

GSL(j0, gsl_sf_bessel_J0(a))
GSL(j1, gsl_sf_bessel_J1(a))
GSL(y0, gsl_sf_bessel_Y0(a))
GSL(y1, gsl_sf_bessel_Y1(a))
GSL(jn, gsl_sf_bessel_Jn(n, b))
GSL(yn, gsl_sf_bessel_Yn(n, b))
GSL(jv, gsl_sf_bessel_Jnu(a, b))
GSL(yv, gsl_sf_bessel_Ynu(a, b))
GSL(spherical_jn, gsl_sf_bessel_jl(n, b))
GSL(spherical_yn, gsl_sf_bessel_yl(n, b))
GSL(i0, gsl_sf_bessel_I0(a))
GSL(i1, gsl_sf_bessel_I1(a))
GSL(i0e, gsl_sf_bessel_I0_scaled(a))
GSL(i1e, gsl_sf_bessel_I1_scaled(a))
GSL(k0, gsl_sf_bessel_K0(a))
GSL(k1, gsl_sf_bessel_K1(a))
GSL(k0e, gsl_sf_bessel_K0_scaled(a))
GSL(k1e, gsl_sf_bessel_K1_scaled(a))
GSL(kn, gsl_sf_bessel_Kn(n, b))
GSL(iv, gsl_sf_bessel_Inu(a, b))
GSL(ive, gsl_sf_bessel_Inu_scaled(a, b))
GSL(kv, gsl_sf_bessel_Knu(a, b))
GSL(kve, gsl_sf_bessel_Knu_scaled(a, b))
GSL(airy_ai, gsl_sf_airy_Ai(a, GSL_PREC_DOUBLE))
GSL(airy_aip, gsl_sf_airy_Ai_deriv(a, GSL_PREC_DOUBLE))
GSL(airy_bi, gsl_sf_airy_Bi(a, GSL_PREC_DOUBLE))
GSL(airy_bip, gsl_sf_airy_Bi_deriv(a, GSL_PREC_DOUBLE))
GSL(gamma, gsl_sf_gamma(a))
GSL(rgamma, gsl_sf_gammainv(a))
GSL(gammaln, gsl_sf_lngamma(a))
GSL(digamma, gsl_sf_psi(a))
GSL(beta, gsl_sf_beta(a, b))
GSL(betaln, gsl_sf_lnbeta(a, b))
GSL(gammainc, gsl_sf_gamma_inc_P(a, b))
GSL(gammaincc, gsl_sf_gamma_inc_Q(a, b))
GSL(betainc, gsl_sf_beta_inc(a, b, c))
GSL(erf, gsl_sf_erf(a))
GSL(erfc, gsl_sf_erfc(a))
GSL(dawsn, gsl_sf_dawson(a))
GSL(exp1, gsl_sf_expint_E1(a))
GSL(expi, gsl_sf_expint_Ei(a))
GSL(si, gsl_sf_Si(a))
GSL(ci, gsl_sf_Ci(a))
GSL(ellipk, gsl_sf_ellint_Kcomp(std::sqrt(a), GSL_PREC_DOUBLE))
GSL(ellipe, gsl_sf_ellint_Ecomp(std::sqrt(a), GSL_PREC_DOUBLE))
GSL(lambertw, gsl_sf_lambert_W0(a))
GSL(eval_legendre, gsl_sf_legendre_Pl(n, b))
GSL(eval_hermite, gsl_sf_hermite(n, b))
GSL(eval_hermitenorm, gsl_sf_hermite_prob(n, b))
GSL(eval_laguerre, gsl_sf_laguerre_n(n, 0, b))
GSL(eval_genlaguerre, gsl_sf_laguerre_n(n, b, c))
GSL(eval_gegenbauer, gsl_sf_gegenpoly_n(n, b, c))
GSL(exprel, gsl_sf_exprel(a))
GSL(sinc, gsl_sf_sinc(a))
GSL(ndtr, gsl_cdf_ugaussian_P(a))
GSL(ndtri, gsl_cdf_ugaussian_Pinv(a))
