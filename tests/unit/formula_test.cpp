#include <algorithm>
#include <atomic>
#include <random>

#include "catch.hpp"
#include "engine/reduce/sum.hpp"
#include "formula/passes/derivative.hpp"
#include "formula/passes/fold.hpp"
#include "formula/program.hpp"
#include "formula/syntax/parse.hpp"
#include "job/computation.hpp"
#include "job/operands/spool.hpp"
#include "tensor/sources.hpp"

using namespace ndfn;

namespace {

// Over an array x and a number k = 2.
formula::Program program_of(const std::string& text) {
  formula::Graph graph;
  formula::Scope scope;
  scope.declare(formula::Place::whole({"x"}), graph.input(0), false);
  scope.declare(formula::Place::whole({"k"}), graph.input(1), false);
  const formula::NodeId root = formula::parse({text}, graph, scope).value;
  const std::vector<std::optional<double>> numbers{std::nullopt, 2};
  formula::fold_constants(graph, numbers, math::chosen_isa());
  return formula::compile(graph, {&root, 1});
}

double sum_of(const std::vector<double>& terms) {
  engine::Sum sum;
  for (const double term : terms) sum.add(term);
  return sum.value();
}

std::atomic<int> counted_calls;

}  // namespace

TEST_CASE("constants are folded, subexpressions shared and temporaries reused") {
  const formula::Program folded = program_of("x * (exp(k - 2) + 2**k)");
  CHECK(folded.steps.size() == 1);
  CHECK(folded.constants == std::vector{5.0});
  CHECK(program_of("(2*j1(k*x)/(k*x))**2").steps.size() == 5);
  CHECK(program_of("where(k > 1, x, j0(x))").steps.size() == 1);

  std::string chain = "x";
  for (int i = 0; i < 100; ++i) chain.insert(0, "sin(").append(") + x");
  const formula::Program program = program_of(chain);
  CHECK(program.steps.size() == 200);
  CHECK(program.register_count == 3);
}

TEST_CASE("every argument but a whole number has a derivative rule") {
  for (const math::Family& family : math::families()) {
    for (const math::Function& function : family.functions) {
      INFO(function.name);
      REQUIRE(function.derivatives.size() == function.arguments.size());
      formula::Graph graph;
      formula::NodeIds inputs;
      for (std::size_t a = 0; a < function.arguments.size(); ++a) inputs.push_back(graph.input(a));
      const formula::NodeId call = graph.call(function, inputs);
      for (std::size_t a = 0; a < inputs.size(); ++a) {
        CHECK(function.derivatives[a].empty() == function.arguments[a].whole);
        if (!function.arguments[a].whole)
          CHECK_NOTHROW(formula::derivatives(graph, {call}, inputs[a]));
      }
    }
  }
}

TEST_CASE("a call on broadcast operands runs once for each of their elements") {
  const math::Function counted{.arguments = {{"x", 0, 1}}, .careful = [](const double* x) {
                                 ++counted_calls;
                                 return *x + 1;
                               }};
  const Dims shape{5, 7, 11};
  std::vector<job::Operand> operands;
  const std::vector<double> ones(11, 1);
  for (const Dims& own : {Dims{5, 1, 1}, Dims{7, 1}, Dims{11}}) {
    const auto* bytes = reinterpret_cast<const std::byte*>(ones.data());
    operands.push_back(
        {"", "", memory_source(DType::float64, bytes, Layout::contiguous(own), nullptr)});
  }
  // f(f(a) + b) * c
  job::Recipe recipe;
  formula::Graph& graph = recipe.graph;
  const auto inner = graph.call("+", {graph.call(counted, {graph.input(0)}), graph.input(1)});
  recipe.values = {graph.call("*", {graph.call(counted, {inner}), graph.input(2)})};
  const auto result = job::Scratch::in_memory({DType::float64, shape});
  job::Computation(recipe, operands, shape, std::vector{DType::float64}, {})
      .run({{"", result.sink.get()}}, {});
  CHECK(counted_calls == 5 + 5 * 7);
  Buffer unused;
  const auto* values =
      reinterpret_cast<const double*>(result.source->read(Box::whole(shape), unused).data);
  CHECK(std::count(values, values + element_count(shape), 4) == element_count(shape));
}

TEST_CASE("a sum keeps what cancellation leaves, at any magnitude") {
  CHECK(sum_of({}) == 0);
  CHECK(sum_of({0x1p60, -0.1, -0x1p60}) == -0.1);
  CHECK(sum_of({5e-324, 5e-324, -1.5e-323}) == -5e-324);
  CHECK(sum_of({1.7e308, 1.7e308, -1.7e308}) == 1.7e308);
  for (int exponent = -1074; exponent < 1020; ++exponent) {
    const double term = std::ldexp(-1.1, exponent);
    REQUIRE(sum_of({term, term, term, -term}) == 2 * term);
  }
}

TEST_CASE("a sum's bits depend on neither the order nor the grouping of its terms") {
  std::mt19937_64 random(5);
  std::vector<double> terms;
  for (int i = 0; i < 500; ++i) {
    terms.push_back(
        std::ldexp(std::normal_distribution()(random), static_cast<int>(random() % 300)));
    if (std::fabs(terms.back()) > 0x1p200) terms.push_back(-terms.back());
  }
  const double first = sum_of(terms);
  CHECK(first != 0);
  for (int trial = 0; trial < 50; ++trial) {
    std::shuffle(terms.begin(), terms.end(), random);
    std::vector<engine::Sum> parts(random() % 300 + 1);
    for (const double term : terms) parts[random() % parts.size()].add(term);
    engine::Sum total;
    for (const engine::Sum& part : parts) total += part;
    CHECK(total.value() == first);
  }
}
