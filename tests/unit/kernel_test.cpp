#include "catch.hpp"
#include "math/block_evaluator.hpp"
#include "math/families.hpp"
#include "samples.hpp"

using namespace ndfn::math;

namespace {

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
