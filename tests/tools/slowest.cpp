// slowest [FUNCTION|FAMILY...]: the time of each function's slowest element, against the limit.
//
// It tries every combination of extreme values, then seeded ones of all sizes. A family's name
// includes its hidden entries, which the derivatives call.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <random>
#include <string_view>
#include <utility>
#include <vector>

#include "../unit/samples.hpp"
#include "math/families.hpp"
#include "math/lanes/lanes.hpp"
#include "math/runtime/block_evaluator.hpp"
#include "math/second_derivatives.hpp"

namespace {

using namespace ndfn::math;
using Point = std::array<double, max_arity>;

constexpr double limit_in_ms = 10;
constexpr int random_points = 10000;

std::vector<Point> extreme_points(std::size_t arity) {
  std::vector<double> values{not_a_number};
  for (const double size : {0.0, 5e-324, 1e-20, 1.0, 2e9, 1.7e308, infinity}) {
    values.insert(values.end(), {size, -size});
  }
  std::vector<Point> points(1);
  for (std::size_t a = 0; a < arity; ++a) {
    for (Point point : std::exchange(points, {})) {
      for (const double value : values) {
        point[a] = value;
        points.push_back(point);
      }
    }
  }
  return points;
}

// The highest degrees that the polynomials' slow methods take, which chance would seldom give.
constexpr std::array highest_degrees{500.0, 1000.0, 100'000.0};

// Methods are slowest where arguments are large and near each other, so some follow the first.
Point random_point(const Function& function, std::mt19937_64& random) {
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  Point point{};
  const std::vector<Argument> arguments = real_arguments(function);
  for (std::size_t a = 0; a < arguments.size(); ++a) {
    const Argument& argument = arguments[a];
    const double sign = random() % 4 == 0 ? -1 : 1;
    const std::array choices{between(argument.low, argument.high),
                             sign * std::exp2(between(-10, 24)), sign * std::exp2(between(-70, 70)),
                             sign * std::exp2(between(-1074, 1023)),
                             sign * point[0] * (1 + between(-1, 1) * std::exp2(between(-40, 0)))};
    const double value = choices[random() % choices.size()];
    point[a] = argument.whole ? std::rint(value) : value;
    if (argument.whole && random() % 16 == 0)
      point[a] = highest_degrees[random() % highest_degrees.size()];
  }
  return point;
}

double thread_ms() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

double ms_at(const Function& function, const Point& point) {
  static BlockEvaluator evaluator(supported_isas().back(), 1);
  std::array<std::array<double, block_padding>, max_arity + 2> blocks{};
  for (std::size_t a = 0; a < max_arity; ++a) blocks[a].fill(point[a]);
  const double start = thread_ms();
  evaluator.evaluate(
      function, Grade::full,
      {blocks[0].data(), blocks[1].data(), blocks[2].data(), blocks[3].data()},
      {blocks[max_arity].data(), function.result_count() > 1 ? blocks.back().data() : nullptr}, 1);
  return thread_ms() - start;
}

bool keeps_limit(const Function& function) {
  std::vector<Point> points = extreme_points(function.arity());
  std::mt19937_64 random(1);
  for (int i = 0; i < random_points; ++i) points.push_back(random_point(function, random));
  double worst = 0;
  Point worst_point{};
  for (const Point& point : points) {
    // A record is timed again, since the first call builds tables and a machine may stall.
    double ms = ms_at(function, point);
    for (int again = 0; again < 2 && ms > worst; ++again) ms = std::min(ms, ms_at(function, point));
    if (ms <= worst) continue;
    worst = ms;
    worst_point = point;
  }
  std::printf("%8.3f ms  %s", worst, function.name.data());
  for (std::size_t a = 0; a < function.arity(); ++a) std::printf(" %.17g", worst_point[a]);
  std::puts(worst > limit_in_ms ? "  is over the limit" : "");
  std::fflush(stdout);
  return worst <= limit_in_ms;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string_view> names(argv + 1, argv + argc);
  const auto is_named = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
  bool kept = true;
  for (const Family& family : families()) {
    for (const Function& function : joined({family.functions, family.hidden})) {
      if (!function.is_computed()) continue;
      if (!names.empty() && !is_named(family.name) && !is_named(function.name)) continue;
      kept &= keeps_limit(function);
      for (const Function& fallback : fallbacks_of(function)) kept &= keeps_limit(fallback);
    }
  }
  return kept ? 0 : 1;
}
