// exhaustive FUNCTION...: every float32 input of a one-argument kernel, against its float64 form.
//
// An input that the kernel declines is only counted, since both forms then take the careful path.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>

#include "math/block_evaluator.hpp"
#include "math/lanes/lanes.hpp"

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
  std::int64_t declined = 0;
};

void keep_worse(Worst& kept, Worst other) {
  if (other.ulps > kept.ulps || (other.ulps == kept.ulps && other.x < kept.x)) kept = other;
}

double error_in_ulps(double single, double full) {
  const auto stored = static_cast<float>(single);
  if (std::isinf(stored) && stored == static_cast<float>(full)) return 0;
  if (std::isnan(full)) return infinity;
  constexpr std::uint64_t exponent_bits = std::uint64_t{0x7ff} << 52;
  const auto power = std::bit_cast<double>(std::bit_cast<std::uint64_t>(full) & exponent_bits);
  return std::fabs(stored - full) * 0x1p23 / std::clamp(power, 0x1p-126, 0x1p127);
}

Findings sweep(const Function& function) {
  Function kernel_alone = function;
  kernel_alone.careful = [](const double* /*args*/) { return not_a_number; };
  const Argument& range = function.arguments[0];
  Findings all;
#pragma omp parallel
  {
    BlockEvaluator evaluator(supported_targets().back(), block);
    BlockBuffer x(block);
    BlockBuffer single(block);
    BlockBuffer full(block);
    Findings own;
#pragma omp for schedule(dynamic, 256)
    for (std::int64_t first = 0; first < input_count; first += block) {
      for (std::int64_t i = 0; i < block; ++i)
        x[i] = std::bit_cast<float>(static_cast<std::uint32_t>(first + i));
      evaluator.evaluate(kernel_alone, Grade::narrow, {x.data()}, single.data(), block);
      std::size_t taken = 0;
      for (std::int64_t i = 0; i < block; ++i) {
        x[taken] = x[i];
        single[taken] = single[i];
        taken += std::isnan(single[i]) ? 0 : 1;
      }
      own.declined += block - static_cast<std::int64_t>(taken);
      evaluator.evaluate(function, Grade::full, {x.data()}, full.data(), taken);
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
      all.declined += own.declined;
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
    const auto [on_range, elsewhere, declined] = sweep(*function);
    std::printf("| `%s` | %.3f | %.9g | %.3f | %.9g | %.1f%% |\n", argv[i], on_range.ulps,
                on_range.x, elsewhere.ulps, elsewhere.x,
                100.0 * static_cast<double>(declined) / input_count);
    std::fflush(stdout);
    kept = kept && on_range.ulps <= 1 && elsewhere.ulps <= 2;
  }
  return kept ? 0 : 1;
}
