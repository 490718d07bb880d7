#include "math/bessel/careful.hpp"
#include "math/bessel/kernel_list.hpp"
#include "math/families.hpp"

namespace ndfn::math {
namespace bessel {
namespace {

template <auto F, int Order>
double at_order(const double* args) {
  return F(Order, args[0]);
}

}  // namespace
}  // namespace bessel

Family bessel_family() {
  using bessel::at_order;
  using bessel::careful_jn;
  using bessel::careful_yn;
  constexpr Argument x{"x", 0.1, 50};
  constexpr Argument n{"n", 0, 15, true};
  constexpr std::string_view y_values = "-inf at 0 and on overflow; 0 at inf; NaN for x < 0.";
  // DLMF 10.6.1 for J, whose other form underflows early, and 10.6.2 for Y, whose other overflows.
  // At the turning point the terms cancel, and orders n - 1 and n + 1 come from different
  // recurrences; so there J too takes 10.6.2, with both its orders on the same side of |x|.
  // Past 2^53 the neighbouring orders are not float64 numbers.
  constexpr std::string_view jn_slope =
      "turning = 64 <= n <= 2048 and abs(abs(x) - n) < 8;"
      "inside = turning and abs(x) < n; outside = turning and not inside;"
      "below = jn(where(inside, n, abs(n - 1)), x); above = jn(where(outside, n, n + 1), x);"
      "central = (where(n == 0, -below, below) - above)/2;"
      "slope = where(inside, n/x*below - above, where(outside, below - n/x*above, central));"
      "where(n < 0 or n != rint(n) or (n >= 2**53 and below != 0), nan, slope)";
  constexpr std::string_view yn_slope =
      "y = yn(n, x); below = yn(abs(n - 1), x);"
      "slope = where(n == 0, -below, below - n*(y/x));"
      "where(isinf(y), inf, where(n > 2**53 and y != 0, nan, slope))";
  return {"bessel",
          {
              {.name = "j0",
               .aliases = {"bessel_j0"},
               .arguments = {x},
               .definition = "Bessel function of the first kind, order 0.",
               .domain = "Any x.",
               .special_values = "1 at 0; 0 at -inf and inf.",
               .derivatives = {"-j1(x)"},
               .kernel = bessel::Kernels::of<bessel::J0>(),
               .careful = at_order<careful_jn, 0>},
              {.name = "j1",
               .aliases = {"bessel_j1"},
               .arguments = {x},
               .definition = "Bessel function of the first kind, order 1.",
               .domain = "Any x.",
               .special_values = "0 at 0, -inf and inf, with the sign of x.",
               .derivatives = {"where(abs(x) < 1e-9, 0.5, j0(x) - j1(x)/x)"},
               .kernel = bessel::Kernels::of<bessel::J1>(),
               .careful = at_order<careful_jn, 1>},
              {.name = "y0",
               .aliases = {"bessel_y0"},
               .arguments = {x},
               .definition = "Bessel function of the second kind, order 0.",
               .domain = "x >= 0.",
               .special_values = y_values,
               .derivatives = {"-y1(x)"},
               .kernel = bessel::Kernels::of<bessel::Y0>(),
               .careful = at_order<careful_yn, 0>},
              {.name = "y1",
               .aliases = {"bessel_y1"},
               .arguments = {x},
               .definition = "Bessel function of the second kind, order 1.",
               .domain = "x >= 0.",
               .special_values = y_values,
               .derivatives = {"where(x == 0, inf, y0(x) - y1(x)/x)"},
               .kernel = bessel::Kernels::of<bessel::Y1>(),
               .careful = at_order<careful_yn, 1>},
              {.name = "jn",
               .arguments = {n, x},
               .definition = "Bessel function of the first kind, whole order n.",
               .domain = "n >= 0 and any x. NaN for want of a method where |x| > 2^36 and n is "
                         "within 100 |x|^(1/3) of |x|, and where n < |x| < n^2 / 2^60.",
               .special_values = "At 0, 1 for n = 0 and otherwise 0; 0 at -inf and inf; NaN for "
                                 "a negative order.",
               .real_order = "jv",
               .derivatives = {"", jn_slope},
               .kernel = bessel::Kernels::of<bessel::Jn>(),
               .careful = careful_path<careful_jn>},
              {.name = "yn",
               .arguments = {n, x},
               .definition = "Bessel function of the second kind, whole order n.",
               .domain = "n >= 0 and x >= 0. NaN for want of a method where x > 2^36 and n is "
                         "within 100 x^(1/3) of x, and where n < x < n^2 / 2^60.",
               .special_values = "-inf at 0 and on overflow; 0 at inf; NaN for x < 0 or a "
                                 "negative order.",
               .real_order = "yv",
               .derivatives = {"", yn_slope},
               .kernel = bessel::Kernels::of<bessel::Yn>(),
               .careful = careful_path<careful_yn>},
          }};
}

}  // namespace ndfn::math
