#include "formula/foreign_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "formula/reducers.hpp"

namespace ndfn::formula {
namespace {

struct Translation {
  std::string_view name;
  std::string_view formula;
};

constexpr auto special_functions = std::to_array<Translation>({
    {"h1vp", "deriv(hankel1(v, x), x)"},
    {"h2vp", "deriv(hankel2(v, x), x)"},
    {"sph_harm",
     "sph_harm_y(n, m, theta, phi), with the degree first, and the polar angle before the azimuth"},
    {"riccati_jn", "x*spherical_jn(n, x)"},
    {"riccati_yn", "x*spherical_yn(n, x)"},
    {"airy", "airy_ai(x), airy_aip(x), airy_bi(x), airy_bip(x)"},
    {"ellipj", "ellipj_sn(u, m), ellipj_cn(u, m), ellipj_dn(u, m)"},
    {"fresnel", "fresnel_s(x), fresnel_c(x)"},
    {"sici", "si(x), ci(x)"},
    {"shichi", "shi(x), chi(x)"},
    {"kelvin", "ber(x), bei(x), ker(x), kei(x), berp(x), beip(x), kerp(x), keip(x)"},
    {"cotdg", "cosdg(x)/sindg(x)"},
    {"perm", "poch(n - k + 1, k)"},
    {"legendre", "eval_legendre(n, x)"},
    {"legendre_p", "eval_legendre(n, x)"},
    {"assoc_legendre_p", "lpmv(m, n, x)"},
    {"chebyt", "eval_chebyt(n, x)"},
    {"chebyu", "eval_chebyu(n, x)"},
    {"hermite", "eval_hermite(n, x)"},
    {"hermitenorm", "eval_hermitenorm(n, x)"},
    {"laguerre", "eval_laguerre(n, x)"},
    {"genlaguerre", "eval_genlaguerre(n, alpha, x)"},
    {"assoc_laguerre", "eval_genlaguerre(n, k, x)"},
    {"gegenbauer", "eval_gegenbauer(n, alpha, x)"},
    {"jacobi", "eval_jacobi(n, alpha, beta, x)"},
    {"gdtrix", "gammaincinv(b, p)/a"},
    {"softmax", "exp(x - logsumexp(x))"},
    {"log_softmax", "x - logsumexp(x)"},
});

constexpr auto complex_counterparts = std::to_array<Translation>({
    {"j0", "jv(0, z)"},
    {"j1", "jv(1, z)"},
    {"jn", "jv(n, z)"},
    {"y0", "yv(0, z)"},
    {"y1", "yv(1, z)"},
    {"yn", "yv(n, z)"},
    {"i0", "iv(0, z)"},
    {"i1", "iv(1, z)"},
    {"i0e", "ive(0, z)"},
    {"i1e", "ive(1, z)"},
    {"k0", "kv(0, z)"},
    {"k1", "kv(1, z)"},
    {"kn", "kv(n, z)"},
    {"k0e", "kve(0, z)"},
    {"k1e", "kve(1, z)"},
    {"jinc", "2*jv(1, z)/z"},
    {"sinc", "sinpi(z)/(pi*z)"},
    {"gammaln", "loggamma(z)"},
    {"lambertw_m1", "lambertw(z, -1)"},
});

constexpr auto array_functions = std::to_array<Translation>({
    {"arg", "angle(z)"},
    {"phase", "angle(z)"},
    {"Re", "real(z)"},
    {"Im", "imag(z)"},
    {"absolute", "abs(x)"},
    {"fabs", "abs(x)"},
    {"maximum", "max(x, y)"},
    {"minimum", "min(x, y)"},
    {"fmax", "coalesce(max(x, y), coalesce(x, y))"},
    {"fmin", "coalesce(min(x, y), coalesce(x, y))"},
    {"square", "x**2"},
    {"reciprocal", "1/x"},
    {"ln", "log(x)"},
    {"deg2rad", "radians(x)"},
    {"rad2deg", "degrees(x)"},
    {"fix", "trunc(x)"},
    {"around", "rint(x)"},
    {"heaviside", "where(x == 0, y, x > 0)"},
    {"nan_to_num", "coalesce(x, 0)"},
    {"logical_and", "x and y"},
    {"logical_or", "x or y"},
    {"logical_not", "not x"},
    {"average", "mean(x, weights=w)"},
    {"avg", "mean(x)"},
    {"product", "prod(x)"},
    {"trapz", "trapezoid(y, x)"},
    {"count_nonzero", "sum(x != 0)"},
    {"len", "count(x)"},
    {"size", "count(x)"},
    {"ptp", "amax(x) - amin(x)"},
    {"dot", "sum(x*y)"},
    {"norm", "sqrt(sum(x**2))"},
    {"nansum", "sum(x, where=not isnan(x))"},
    {"nanmean", "mean(x, where=not isnan(x))"},
    {"nanvar", "var(x, where=not isnan(x))"},
    {"nanstd", "std(x, where=not isnan(x))"},
    {"nanmin", "amin(x, where=not isnan(x))"},
    {"nanmax", "amax(x, where=not isnan(x))"},
    {"zscore", "(x - mean(x))/std(x)"},
    {"gmean", "exp(mean(log(x)))"},
    {"sem", "std(x, ddof=1)/sqrt(count(x))"},
    {"hessian", "deriv(deriv(f, a), b)"},
    {"grad", "deriv(f, x)"},
    {"derivative", "deriv(f, x)"},
});

// In their standard form, without loc and scale.
constexpr auto distributions = std::to_array<Translation>({
    {"norm.pdf", "exp(-x**2/2)/sqrt(2*pi)"},
    {"norm.logpdf", "-(x**2 + log(2*pi))/2"},
    {"norm.cdf", "ndtr(x)"},
    {"norm.sf", "ndtr(-x)"},
    {"norm.logcdf", "log_ndtr(x)"},
    {"norm.logsf", "log_ndtr(-x)"},
    {"norm.ppf", "ndtri(q)"},
    {"norm.isf", "-ndtri(q)"},
    {"t.pdf", "deriv(stdtr(df, x), x)"},
    {"t.cdf", "stdtr(df, x)"},
    {"t.sf", "stdtr(df, -x)"},
    {"t.logcdf", "log_stdtr(df, x)"},
    {"t.logsf", "log_stdtr(df, -x)"},
    {"t.ppf", "stdtrit(df, q)"},
    {"t.isf", "-stdtrit(df, q)"},
    {"chi2.pdf", "deriv(chdtr(df, x), x)"},
    {"chi2.cdf", "chdtr(df, x)"},
    {"chi2.sf", "chdtrc(df, x)"},
    {"chi2.logsf", "log_chdtrc(df, x)"},
    {"chi2.ppf", "2*gammaincinv(df/2, q)"},
    {"chi2.isf", "chdtri(df, q)"},
    {"f.pdf", "deriv(fdtr(dfn, dfd, x), x)"},
    {"f.cdf", "fdtr(dfn, dfd, x)"},
    {"f.sf", "fdtrc(dfn, dfd, x)"},
    {"f.logsf", "log_fdtrc(dfn, dfd, x)"},
    {"f.ppf", "fdtri(dfn, dfd, q)"},
    {"f.isf", "1/fdtri(dfd, dfn, q)"},
    {"ncx2.pdf", "deriv(chndtr(x, df, nc), x)"},
    {"ncx2.cdf", "chndtr(x, df, nc)"},
    {"ncx2.sf", "chndtrc(x, df, nc)"},
    {"ncx2.ppf", "chndtrix(q, df, nc)"},
    {"nct.pdf", "deriv(nctdtr(df, nc, x), x)"},
    {"nct.cdf", "nctdtr(df, nc, x)"},
    {"nct.sf", "nctdtr(df, -nc, -x)"},
    {"nct.ppf", "nctdtrit(df, nc, q)"},
    {"nct.isf", "-nctdtrit(df, -nc, q)"},
    {"ncf.pdf", "deriv(ncfdtr(dfn, dfd, nc, x), x)"},
    {"ncf.cdf", "ncfdtr(dfn, dfd, nc, x)"},
    {"ncf.sf", "1 - ncfdtr(dfn, dfd, nc, x)"},
    {"ncf.ppf", "ncfdtri(dfn, dfd, nc, q)"},
    {"rice.cdf", "chndtr(x**2, 2, b**2)"},
    {"rice.sf", "marcum_q(1, b, x)"},
    {"kstwobign.sf", "kolmogorov(x)"},
    {"kstwobign.isf", "kolmogi(q)"},
    {"gamma.pdf", "deriv(gammainc(a, x), x)"},
    {"gamma.logpdf", "xlogy(a - 1, x) - x - gammaln(a)"},
    {"gamma.cdf", "gammainc(a, x)"},
    {"gamma.sf", "gammaincc(a, x)"},
    {"gamma.ppf", "gammaincinv(a, q)"},
    {"gamma.isf", "gammainccinv(a, q)"},
    {"beta.pdf", "deriv(betainc(a, b, x), x)"},
    {"beta.cdf", "betainc(a, b, x)"},
    {"beta.sf", "betaincc(a, b, x)"},
    {"beta.logcdf", "log_betainc(a, b, x)"},
    {"beta.logsf", "log_betaincc(a, b, x)"},
    {"beta.ppf", "betaincinv(a, b, q)"},
    {"beta.isf", "betainccinv(a, b, q)"},
    {"poisson.pmf", "exp(xlogy(k, mu) - mu - gammaln(k + 1))"},
    {"poisson.logpmf", "xlogy(k, mu) - mu - gammaln(k + 1)"},
    {"poisson.cdf", "pdtr(k, mu)"},
    {"poisson.sf", "pdtrc(k, mu)"},
    {"binom.pmf", "binom(n, k)*p**k*(1 - p)**(n - k)"},
    {"binom.cdf", "bdtr(k, n, p)"},
    {"binom.sf", "bdtrc(k, n, p)"},
    {"nbinom.cdf", "nbdtr(k, n, p)"},
    {"nbinom.sf", "nbdtrc(k, n, p)"},
});

constexpr auto generators = std::to_array<std::string_view>(
    {"arange", "linspace", "logspace", "geomspace", "jn_zeros", "roots_legendre"});

}  // namespace

std::string_view complex_counterpart(std::string_view name) {
  const auto* found = std::ranges::find(complex_counterparts, name, &Translation::name);
  return found != complex_counterparts.end() ? found->formula : "";
}

std::string advice_for_foreign(std::string_view name) {
  using Table = std::span<const Translation>;
  for (const Table table :
       {Table(special_functions), Table(array_functions), Table(distributions)}) {
    const auto found = std::ranges::find(table, name, &Translation::name);
    if (found == table.end()) continue;
    const bool reduces = std::ranges::any_of(reducers(), [&](const ReducerEntry& reducer) {
      return found->formula.find(std::string(reducer.name) + "(") != std::string_view::npos;
    });
    return fmt::format("write {}{}", found->formula,
                       reduces ? ", with any axes in each reduction" : "");
  }
  if (std::ranges::count(generators, name) > 0)
    return fmt::format("it makes an operand, as in x='{}(...)'", name);
  return "";
}

}  // namespace ndfn::formula
