// exhaustive FUNCTION...: every float32 input of a one-argument kernel, against its float64 form.
//
// An input is left out if its result is NaN, or if the kernel declines it, since both forms then
// take the careful path.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>

#include "base/hot_loop.hpp"
#include "math/lanes/lanes.hpp"
#include "math/runtime/block_evaluator.hpp"

namespace {

using namespace ndfn::math;

constexpr std::int64_t input_count = std::int64_t{1} << 32;
constexpr std::int64_t block = 2048;

struct Worst {
  double ulps = 0;
  double x = 0;
};

struct Findings {
  Worst on_range;
  Worst elsewhere;
};

void keep_worse(Worst& kept, Worst other) {
  if (other.ulps > kept.ulps || (other.ulps == kept.ulps && other.x < kept.x)) kept = other;
}

__attribute__((always_inline)) inline double error_in_ulps(float single, double full) {
  constexpr std::uint64_t exponent_bits = std::uint64_t{0x7ff} << 52;
  const auto power = std::bit_cast<double>(std::bit_cast<std::uint64_t>(full) & exponent_bits);
  const double ulps =
      std::fabs(single - full) * 0x1p23 / std::min(std::max(power, 0x1p-126), 0x1p127);
  const bool both_infinite = (std::fabs(single) == infinity) & (single == static_cast<float>(full));
  return both_infinite ? 0 : std::isnan(ulps) ? infinity : ulps;
}

// Most blocks have no error that reaches these, and this finds them quickly.
NDFN_HOT_LOOP bool has_worse(const float* x, const float* single, const double* full,
                             std::size_t count, const Argument& range, const Findings& so_far) {
  const double low = range.low;
  const double high = range.high;
  const double on_range = std::max(so_far.on_range.ulps, 0x1p-20);
  const double elsewhere = std::max(so_far.elsewhere.ulps, 0x1p-20);
  int found = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const double worst = ((x[i] >= low) & (x[i] <= high)) ? on_range : elsewhere;
    found |= error_in_ulps(single[i], full[i]) >= worst ? 1 : 0;
  }
  return found != 0;
}

Findings sweep(const Function& function) {
  Function kernel_alone = function;
  kernel_alone.careful = [](const double* /*args*/) { return not_a_number; };
  const Argument& range = function.arguments[0];
  Findings all;
#pragma omp parallel
  {
    BlockEvaluator evaluator(supported_isas().back(), block);
    std::vector<float> x(block);
    std::vector<float> single(block);
    BlockBuffer full(block);
    Findings own;
#pragma omp for schedule(dynamic, 256)
    for (std::int64_t first = 0; first < input_count; first += block) {
      for (std::int64_t i = 0; i < block; ++i)
        x[i] = std::bit_cast<float>(static_cast<std::uint32_t>(first + i));
      evaluator.evaluate(kernel_alone, Grade::f32, {x.data()}, single.data(), block);
      int declined = 0;
      for (const float value : single) declined += std::isnan(value) ? 1 : 0;
      std::size_t taken = declined == 0 ? block : 0;
      for (std::int64_t i = 0; declined % block != 0 && i < block; ++i) {
        x[taken] = x[i];
        single[taken] = single[i];
        taken += std::isnan(single[i]) ? 0 : 1;
      }
      evaluator.evaluate(function, Grade::full, {x.data()}, full.data(), taken);
      if (!has_worse(x.data(), single.data(), full.data(), taken, range, own)) continue;
      for (std::size_t i = 0; i < taken; ++i) {
        const bool inside = x[i] >= range.low && x[i] <= range.high;
        keep_worse(inside ? own.on_range : own.elsewhere,
                   {error_in_ulps(single[i], full[i]), x[i]});
      }
    }
#pragma omp critical
    {
      keep_worse(all.on_range, own.on_range);
      keep_worse(all.elsewhere, own.elsewhere);
    }
  }
  return all;
}

}  // namespace

int main(int argc, char** argv) {
  bool kept = true;
  for (int i = 1; i < argc; ++i) {
    const Function* function = find_function(argv[i]);
    if (function == nullptr || function->arguments.size() != 1 || function->kernel[0] == nullptr) {
      std::fprintf(stderr, "%s is not a function of one argument with a kernel\n", argv[i]);
      return 2;
    }
    const auto [on_range, elsewhere] = sweep(*function);
    std::printf("| `%s` | %.3f | %.9g | %.3f | %.9g |\n", argv[i], on_range.ulps, on_range.x,
                elsewhere.ulps, elsewhere.x);
    std::fflush(stdout);
    kept = kept && on_range.ulps <= 1 && elsewhere.ulps <= 2;
  }
  return kept ? 0 : 1;
}
