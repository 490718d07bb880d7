#include <array>
#include <numbers>
#include <thread>
#include <vector>

#include "catch.hpp"
#include "math/precise/angle.hpp"
#include "math/precise/ball.hpp"

using namespace ndfn::math;

namespace {

bool is_close(LongDouble found, LongDouble expected, LongDouble tolerance = 0x1p-60L) {
  return std::fabs(found - expected) <= tolerance * std::fabs(expected);
}

LongDouble long_double_of(const BigFloat& a) {
  return unscaled(a.leading());
}

// Whether they agree to within 2^exponent.
bool agree(const BigFloat& a, const BigFloat& b, int exponent) {
  const BigFloat difference = a - b;
  return is_zero(difference) || difference.exponent() <= exponent;
}

// (x - 1)^8 by Horner's rule on its expansion, which cancels beside 1.
template <class T>
T expanded_power(const T& x) {
  T sum(0);
  for (const int coefficient : {1, -8, 28, -56, 70, -56, 28, -8, 1}) sum = sum * x + T(coefficient);
  return sum;
}

}  // namespace

TEST_CASE("sin_pi and cos_pi are exact at multiples of a half") {
  constexpr std::array<LongDouble, 4> sines{0, 1, 0, -1};
  for (const LongDouble turns : {0.0L, -6.0L, 0x1p60L}) {
    for (std::size_t k = 0; k < sines.size(); ++k) {
      CHECK(sin_pi(2 * turns + k / 2.0L) == sines[k]);
      CHECK(cos_pi(2 * turns + k / 2.0L) == sines[(k + 1) % 4]);
    }
  }
  CHECK(cos_pi(1e300L) == 1);
  CHECK(std::isnan(sin_pi(LongDouble{infinity})));
  CHECK(std::isnan(cos_pi(LongDouble{not_a_number})));
}

TEST_CASE("sin_pi and cos_pi keep their relative error beside a zero") {
  constexpr LongDouble h = 0x1p-40L;
  CHECK(is_close(sin_pi(1001 + h), -pi_l * h));
  CHECK(is_close(cos_pi(1000.5L + h), -pi_l * h));
  CHECK(is_close(sin_pi(1 / 6.0L), 0.5L));
  CHECK(is_close(cos_pi(-7.25L), -std::numbers::sqrt2_v<LongDouble> / 2));
}

TEST_CASE("a Dual follows the rules of differentiation") {
  const LongDual x{3, 1};
  const LongDual rational = (x * x - 1) / (x + 1);  // x - 1
  CHECK(rational.value == 2);
  CHECK(rational.derivative == 1);
  CHECK((-x * x * x).derivative == -27);
  CHECK(sqrt(x + 1).derivative == 0.25L);
  CHECK(is_close(exp(2 * log(x)).derivative, 6));
  CHECK(is_close(log1p(expm1(x)).derivative, 1));
  CHECK(sin_pi(x).derivative == -pi_l);
  CHECK(cos_pi(x / 2).derivative == pi_l / 2);
}

TEST_CASE("a Dual is negligible or zero only if both its parts are") {
  CHECK(is_negligible(LongDual{0x1p-70L, 0x1p-70L}, LongDual{1, 1}));
  CHECK_FALSE(is_negligible(LongDual{0, 0x1p-50L}, LongDual{1, 1}));
  CHECK(is_zero(LongDual{}));
  CHECK_FALSE(is_zero(LongDual{0, 1}));
}

TEST_CASE("a BinaryScaled product passes beyond a long double without rounding") {
  BinaryScaled<LongDouble> product{3};
  for (int i = 0; i < 20; ++i) product *= 0x1p3000L;
  CHECK(std::isinf(unscaled(product)));
  CHECK(unscaled(product / product) == 1);
  CHECK(unscaled(product * BinaryScaled<LongDouble>{5, -60000}) == 15);
  for (int i = 0; i < 40; ++i) product *= 0x1p-3000L;
  CHECK(unscaled(product) == 0);
  for (int i = 0; i < 20; ++i) product *= 0x1p3000L;
  CHECK(unscaled(product) == 3);
}

TEST_CASE("an ExpScaled has a value and a derivative") {
  CHECK(is_close(unscaled(ExpScaled<LongDouble>{3, std::numbers::ln2_v<LongDouble>}), 6));
  CHECK(unscaled(ExpScaled<LongDouble>{0, 1e9L}) == 0);
  // (x e^(x^2))' = (1 + 2 x^2) e^(x^2).
  const LongDual x{1000, 1};
  const ExpScaled<LongDouble> derivative = derivative_of({x, x * x});
  CHECK(derivative.factor == 2'000'001);
  CHECK(derivative.exponent == 1'000'000);
}

TEST_CASE("a BigFloat holds any long double") {
  for (const LongDouble x : {0.0L, -1.0L, 1 / 3.0L, -pi_l * 0x1p16000L, pi_l * 0x1p-16000L}) {
    CHECK(long_double_of(x) == x);
  }
  CHECK(BigFloat(0.75).exponent() == 0);
  CHECK(BigFloat(1).exponent() == 1);
}

TEST_CASE("sums and products of doubles are exact in a BigFloat") {
  const BigFloat huge = 1.7e308;
  const BigFloat tiny = 5e-324;
  CHECK(long_double_of(huge + tiny - huge) == 5e-324);
  const BigFloat product = (huge + tiny) * (huge - tiny);
  CHECK_FALSE(product.was_rounded());
  CHECK(is_zero(product - huge * huge + tiny * tiny));
  CHECK((huge + tiny - tiny).limbs_in_use() == 1);
  // The carry needs a limb that neither operand has.
  const BigFloat all_ones = 0x1p64L - 1;
  CHECK(long_double_of(all_ones + (all_ones - 1) - 0x1p65L) == -3);
}

TEST_CASE("a BigFloat is rounded to the lesser precision of its operands") {
  const BigFloat one = rounded_to(BigFloat(1), 2);
  CHECK_FALSE((one + 0x1p-127L).was_rounded());
  for (const BigFloat& sum : {one + 0x1p-130L, 0x1p-130L + one, (BigFloat(1) + 0x1p-130L) * one}) {
    CHECK(sum.precision() == 2);
    CHECK(sum.was_rounded());
    CHECK(is_zero(sum - 1));
  }
  CHECK(long_double_of(one + 0x3p-129L - 1) == 0x1p-127L);
}

TEST_CASE("a BigFloat's roots, quotients and means are right to its precision") {
  for (const int limbs : {1, 4, 30, BigFloat::most_limbs}) {
    const int last_place = -BigFloat::limb_bits * limbs;
    const BigFloat two = rounded_to(BigFloat(2), limbs);
    const BigFloat root = sqrt(two);
    CHECK(agree(root * root, 2, last_place + 3));
    CHECK(agree(two / 7 * 7, 2, last_place + 3));
    // One step of the iteration leaves the mean as it was.
    CHECK(agree(agm(two, 1), agm(1.5, root), last_place + 3));
    // The reciprocal of Gauss's constant.
    CHECK(is_close(long_double_of(agm(1, root)), 1.19814023473559220743992249228L));
  }
  CHECK(long_double_of(nearest_whole(BigFloat(-2.75))) == -3);
  CHECK(long_double_of(nearest_whole(BigFloat(1e300) + 0.75) - 1e300) == 1);
}

TEST_CASE("an angle of any size is reduced to its last bit") {
  // The C library reduces a long double exactly.
  for (const LongDouble angle : {0.5L, -2.0L, 4.0L, -5.5L, 1e22L, -0x1p1000L, 0x1.8p1590L}) {
    const auto [sine, cosine] =
        sine_and_cosine(in_right_angles(rounded_to(BigFloat(angle), limbs_for_angle(angle))));
    CHECK(is_close(sine, std::sin(angle)));
    CHECK(is_close(cosine, std::cos(angle)));
  }
  // What the double nearest to pi lacks.
  const RightAngles beside_pi = in_right_angles(std::numbers::pi);
  CHECK(beside_pi.count % 4 == 2);
  CHECK(is_close(beside_pi.rest, -1.22464679914735317722606593227e-16L));
}

TEST_CASE("a Ball asks for more limbs until its result is right") {
  const LongDouble x = 1 + 0x1p-50L;
  constexpr int negligible = -1000;
  const Ball rough = expanded_power(rounded_to(Ball(x), 2));
  const int wanting = rough.limbs_wanting(negligible);
  REQUIRE(wanting > 0);
  CHECK(rough.limbs_wanting(-100) == 0);
  const Ball better = expanded_power(rounded_to(Ball(x), 2 + wanting));
  CHECK(better.limbs_wanting(negligible) == 0);
  CHECK(unscaled(better.midpoint()) == 0x1p-400L);
  CHECK(expanded_power(rounded_to(Ball(1), 1)).limbs_wanting(negligible) == 0);
}

TEST_CASE("a Ball that asks for no more limbs is right to 60 bits") {
  int settled = 0;
  for (int place = 1; place < 60; ++place) {
    const LongDouble x = 1 + std::ldexp(1 / 3.0L, -place);
    for (int limbs = 1; limbs < 9; ++limbs) {
      const Dual<Ball> power = expanded_power(rounded_to(Dual<Ball>(x, 1), limbs));
      if (power.value.limbs_wanting(-10000) + power.derivative.limbs_wanting(-10000) > 0) continue;
      ++settled;
      CHECK(is_close(unscaled(power.value.midpoint()), std::pow(x - 1, 8), 0x1p-59L));
      CHECK(is_close(unscaled(power.derivative.midpoint()), 8 * std::pow(x - 1, 7), 0x1p-59L));
    }
  }
  CHECK(settled > 100);
}

// Under LeakSanitizer this also shows that a thread leaves nothing in MPFR's caches.
TEST_CASE("BigFloats give the same bits on every thread") {
  const auto rest_of_angle = [] {
    const BigFloat root = sqrt(rounded_to(BigFloat(3), 100));
    return in_right_angles(agm(root, 1) / 3 * 1e300).rest;
  };
  std::array<LongDouble, 4> rests{};
  std::vector<std::thread> threads;
  threads.reserve(rests.size());
  for (LongDouble& rest : rests) threads.emplace_back([&] { rest = rest_of_angle(); });
  for (std::thread& thread : threads) thread.join();
  for (const LongDouble rest : rests) CHECK(rest == rest_of_angle());
}
