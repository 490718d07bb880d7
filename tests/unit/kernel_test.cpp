#include <algorithm>

#include "catch.hpp"
#include "math/families.hpp"
#include "math/runtime/block_evaluator.hpp"
#include "samples.hpp"

using namespace ndfn::math;

namespace {

constexpr std::array grades{Grade::f32, Grade::single, Grade::full};

BlockArguments starts_of(const Columns& columns) {
  return {columns[0].data(), columns[1].data(), columns[2].data(), columns[3].data()};
}

std::vector<double> in_one_block(const Function& function, Isa isa, Grade grade,
                                 const Columns& columns) {
  std::vector<double> out(sample_count);
  BlockEvaluator(isa, sample_count)
      .evaluate(function, grade, starts_of(columns), out.data(), sample_count);
  return out;
}

int differences_when_alone(const Function& function, Isa isa, Grade grade) {
  const Columns columns = hostile_arguments(function);
  const auto together = in_one_block(function, isa, grade, columns);
  BlockEvaluator evaluator(isa, 1);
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

// The first of several arguments is one number, and the others are floats.
int differences_between_formats(const Function& function, Isa isa) {
  Columns columns = hostile_arguments(function);
  std::array<std::vector<float>, max_arity> floats;
  BlockArguments arguments{};
  for (std::size_t a = 0; a < function.arguments.size(); ++a) {
    floats[a].assign(columns[a].begin(), columns[a].end());
    columns[a].assign(floats[a].begin(), floats[a].end());
    arguments[a] = floats[a].data();
  }
  if (function.arguments.size() > 1) {
    columns[0].assign(sample_count, double{floats[0][0]});
    arguments[0] = BlockInput::repeating(columns[0].data());
  }
  const auto wanted = in_one_block(function, isa, Grade::f32, columns);
  std::vector<float> got(sample_count);
  BlockEvaluator(isa, sample_count)
      .evaluate(function, Grade::f32, arguments, got.data(), sample_count);
  int differences = 0;
  for (std::size_t i = 0; i < sample_count; ++i) {
    const bool both_nan = std::isnan(got[i]) && std::isnan(wanted[i]);
    differences += both_nan || same_bits(got[i], static_cast<float>(wanted[i])) ? 0 : 1;
  }
  return differences;
}

}  // namespace

TEST_CASE("an element's bits do not depend on its neighbours") {
  for (const Family& family : families()) {
    for (const Function& function : joined({family.functions, family.hidden})) {
      if (!has_real_kernel(function)) continue;
      for (const Isa isa : supported_isas()) {
        INFO(function.name << " on " << name_of(isa));
        for (const Grade grade : grades) CHECK(differences_when_alone(function, isa, grade) == 0);
      }
    }
  }
}

TEST_CASE("an element's bits do not depend on the format of its arguments or result") {
  for (const Family& family : families()) {
    for (const Function& function : family.functions) {
      if (!has_real_kernel(function)) continue;
      for (const Isa isa : supported_isas()) {
        INFO(function.name << " on " << name_of(isa));
        CHECK(differences_between_formats(function, isa) == 0);
      }
    }
  }
}

TEST_CASE("a repeated number is not taken for the one of an earlier block") {
  const Function& function = *find_function("hypot");
  const Isa isa = supported_isas().back();
  const std::vector<float> zeros(sample_count);
  const std::vector<double> sevens(sample_count, 7);
  std::vector<float> got(sample_count);
  BlockEvaluator evaluator(isa, sample_count);
  const auto gives = [&](BlockInput x, std::size_t count, float wanted) {
    evaluator.evaluate(function, Grade::f32, {x, zeros.data()}, got.data(), count);
    return std::all_of(got.data(), got.data() + count, [=](float y) { return y == wanted; });
  };
  const std::array numbers{3.0, 5.0, 7.0};
  CHECK(gives(BlockInput::repeating(numbers.data()), sample_count, 3));
  CHECK(gives(BlockInput::repeating(&numbers[1]), 1, 5));
  CHECK(gives(BlockInput::repeating(&numbers[1]), sample_count, 5));
  CHECK(gives(sevens.data(), 1, 7));
  CHECK(gives(BlockInput::repeating(&numbers[2]), sample_count, 7));
}
