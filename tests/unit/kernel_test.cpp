#include <array>
#include <bit>
#include <cmath>
#include <random>

#include "catch.hpp"
#include "kernel_lists.hpp"
#include "math/block_evaluator.hpp"
#include "math/families.hpp"

using namespace ndfn::math;

namespace {

constexpr std::size_t sample_count = 1024;
using Columns = std::array<std::vector<double>, max_arity>;

// Every third element is on the working range. Each argument of the others is from there, from all
// magnitudes, or from values that break things.
Columns hostile_arguments(const Function& function) {
  constexpr std::array hostile{not_a_number, infinity, -infinity, 0.0,      -0.0,
                               5e-324,       1e-300,   1e300,     -1.0,     2.5,
                               1023.0,       1024.0,   2e9,       -0x1.8p52};
  std::mt19937_64 random(7);
  Columns columns;
  for (std::size_t a = 0; a < function.arguments.size(); ++a) {
    const Argument& argument = function.arguments[a];
    for (std::size_t i = 0; i < sample_count; ++i) {
      const std::uint64_t kind = i % 3 == 0 ? 0 : random() % 3;
      const double value = kind == 0
                               ? std::uniform_real_distribution(argument.low, argument.high)(random)
                               : std::exp2(std::uniform_real_distribution(-8.0, 10.0)(random));
      columns[a].push_back(kind == 2        ? hostile[random() % hostile.size()]
                           : argument.whole ? std::rint(value)
                                            : value);
    }
  }
  return columns;
}

BlockArguments starts_of(const Columns& columns) {
  return {columns[0].data(), columns[1].data(), columns[2].data(), columns[3].data()};
}

std::vector<double> in_one_block(const Function& function, Target target, Grade grade,
                                 const Columns& columns) {
  std::vector<double> out(sample_count);
  BlockEvaluator(target, sample_count)
      .evaluate(function, grade, starts_of(columns), out.data(), sample_count);
  return out;
}

bool same_bits(double a, double b) {
  return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

int differences_when_alone(const Function& function, Target target, Grade grade) {
  const Columns columns = hostile_arguments(function);
  const auto together = in_one_block(function, target, grade, columns);
  BlockEvaluator evaluator(target, 1);
  std::array<std::array<double, block_padding>, max_arity + 1> alone{};
  int differences = 0;
  for (std::size_t i = 0; i < sample_count; ++i) {
    for (std::size_t a = 0; a < function.arguments.size(); ++a) alone[a].fill(columns[a][i]);
    evaluator.evaluate(function, grade,
                       {alone[0].data(), alone[1].data(), alone[2].data(), alone[3].data()},
                       alone[max_arity].data(), 1);
    differences += same_bits(alone[max_arity][0], together[i]) ? 0 : 1;
  }
  return differences;
}

using OneLaneCall = Outcome<OneLane>(const BlockArguments& columns, std::size_t i);

template <class K, Grade G>
Outcome<OneLane> on_one_lane(const BlockArguments& columns, std::size_t i) {
  static const ElementEvaluatorOf<K> kernel([](Table table) { return table.data; });
  return evaluate_one<G>(kernel, columns.data(), i, std::make_index_sequence<K::arity>{});
}

void check_one_lane(const Function& function, Grade grade, OneLaneCall* call) {
  INFO(function.name);
  const Columns columns = hostile_arguments(function);
  for (const Target target : supported_targets()) {
    if (target == Target::baseline) continue;  // It does not fuse.
    const auto vectors = in_one_block(function, target, grade, columns);
    std::size_t accepted = 0;
    std::size_t same = 0;
    for (std::size_t i = 0; i < sample_count; ++i) {
      const auto outcome = call(starts_of(columns), i);
      accepted += any(outcome.accepted) ? 1 : 0;
      same += any(outcome.accepted) && same_bits(outcome.value.value, vectors[i]) ? 1 : 0;
    }
    CHECK(accepted > sample_count / 3);
    CHECK(same == accepted);
  }
}

}  // namespace

TEST_CASE("an element's bits do not depend on its neighbours") {
  for (const Family& family : families()) {
    for (const Function& function : joined({family.functions, family.hidden})) {
      for (const Target target : supported_targets()) {
        INFO(function.name << " on " << name_of(target));
        CHECK(differences_when_alone(function, target, Grade::single) == 0);
        CHECK(differences_when_alone(function, target, Grade::full) == 0);
      }
    }
  }
}

TEST_CASE("the one-lane type gives the bits of the vectors") {
  for_each_kernel([]<class K>(K /*kernel*/, const Function& function) {
    check_one_lane(function, Grade::single, on_one_lane<K, Grade::single>);
    check_one_lane(function, Grade::full, on_one_lane<K, Grade::full>);
  });
}
