#include "catch.hpp"
#include "formula/passes/derivative.hpp"
#include "formula/passes/fold.hpp"
#include "formula/passes/grade.hpp"
#include "formula/passes/hoist.hpp"
#include "formula/passes/stages.hpp"
#include "formula/program.hpp"
#include "graphs.hpp"

using namespace ndfn;

namespace {

using formula::Kind;
using formula::Precision;

const Dims full_shape{4, 5};

Axes axes_of(const Dims& shape) {
  return Axes::varying_in(Layout::contiguous(shape));
}

formula::Type array_type(const Dims& shape, Kind kind = Kind::real,
                         Precision precision = Precision::float64) {
  return {kind, precision, {}, axes_of(shape), Extent(shape)};
}

// Over a real array x, a float32 row f, a whole column n, a bool row b, and the number k = 2.
formula::Graph typed_graph(const std::string& text) {
  return formula::with_types(
      formula::parsed_graph(text, {"x", "f", "n", "b", "k"}),
      {array_type(full_shape), array_type({5}, Kind::real, Precision::float32),
       array_type({4, 1}, Kind::whole), array_type({5}, Kind::condition),
       formula::Type::of_number(2)},
      math::chosen_isa());
}

const formula::Node& root_of(const formula::Graph& graph) {
  return graph[graph.roots.values[0]];
}

formula::Type type_of(const std::string& text) {
  return root_of(typed_graph(text)).type;
}

std::string_view function_at_root(const formula::Graph& graph) {
  return root_of(graph).call()->function->name;
}

formula::Program program_of(const std::string& text) {
  const formula::Graph graph = formula::folded(typed_graph(text));
  return formula::compile(graph, graph.roots.values);
}

}  // namespace

TEST_CASE("each node has a kind") {
  for (const char* text : {"x > 0", "b", "max(b, x > 0)", "where(x, b, b)", "not n"})
    CHECK(type_of(text).kind == Kind::condition);
  for (const char* text : {"n + 1", "b + b", "floor(x)", "n % k", "2**n", "4/k", "where(x, n, b)"})
    CHECK(type_of(text).kind == Kind::whole);
  for (const char* text : {"n / 2", "n + 0.5", "j0(n)", "3/k", "where(b, n, x)"})
    CHECK(type_of(text).kind == Kind::real);

  CHECK(type_of("where(x, n > 0, isnan(x))").is_test);
  CHECK_FALSE(type_of("b").is_test);
  CHECK(type_of("max(-f, 0.1)").precision == Precision::float32);
  CHECK(type_of("f + 1").precision == Precision::float64);
  CHECK(type_of("k**5 - 1").number == 31);
}

TEST_CASE("each node has the axes along which it varies") {
  CHECK(type_of("exp(k)").axes.empty());
  CHECK(type_of("j0(f) + b").axes == axes_of({5}));
  CHECK(type_of("k*n").axes == axes_of({4, 1}));
  CHECK(type_of("n*f").axes == axes_of(full_shape));
  CHECK(root_of(formula::folded(typed_graph("where(k > 1, n, x)"))).type.axes == axes_of({4, 1}));
  CHECK(type_of("sum(x, axis=1)").axes == axes_of({4, 1}));
}

TEST_CASE("a reduction takes axes away, and leaves the others where they were") {
  CHECK(type_of("sum(x)").extent.shape().empty());
  CHECK(type_of("sum(x, axis=1)").extent.shape() == Dims{4});
  CHECK(type_of("sum(x, axis=1) + f").extent.shape() == full_shape);
  CHECK(type_of("sum(sum(x, axis=1), axis=-1)").extent.shape().empty());
  CHECK(type_of("cumsum(x, axis=0)").extent.shape() == full_shape);
  CHECK(type_of("deriv(sum(x*n), n)").extent.shape() == Dims{4});
}

TEST_CASE("a call gets the overload for its arguments' kinds") {
  CHECK(function_at_root(formula::parsed_graph("n & 4", {"n"})) == "&");
  const std::map<std::string, std::string_view> overloads{{"n & 4", "bitwise_and"},
                                                          {"b & (x > 0)", "and"},
                                                          {"n | n", "bitwise_or"},
                                                          {"b | b", "or"},
                                                          {"~b", "not"},
                                                          {"~4", "bitwise_xor"},
                                                          {"n // 2", "whole_quotient"},
                                                          {"x // 2", "floor_divide"},
                                                          {"7 // k", "floor_divide"}};
  for (const auto& [text, name] : overloads) CHECK(function_at_root(typed_graph(text)) == name);
}

TEST_CASE("a call gets the overload and the kernel for the result's type") {
  const formula::Graph graph = typed_graph("nextafter(1, k)");
  CHECK(root_of(graph).type.number == 1 + 0x1p-52);
  CHECK(root_of(formula::stored_in(Precision::float32, graph)).type.number == 1 + 0x1p-23);
  CHECK(root_of(formula::stored_in(Precision::float16, graph)).type.number == 1 + 0x1p-10);

  const auto grade_of = [](const std::string& text, DType stored) {
    return root_of(formula::with_float32_kernels(typed_graph(text), {&stored, 1})).call()->grade;
  };
  CHECK(grade_of("exp(x)", DType::float32) == math::Grade::f32);
  CHECK(grade_of("exp(2*x)", DType::float32) == math::Grade::single);
  CHECK(grade_of("exp(x)", DType::float64) == math::Grade::full);
}

TEST_CASE("every overload is in the table") {
  for (const math::Family& family : math::families()) {
    for (const auto* entries : {&family.functions, &family.hidden}) {
      for (const math::Function& function : *entries) {
        CHECK(function.family == family.name);
        for (const math::Overload& overload : function.overloads)
          CHECK(math::find_any_function(overload.function) != nullptr);
      }
    }
  }
}

TEST_CASE("hoists take the outermost calls that fit") {
  const formula::Graph graph = typed_graph("x*exp(j0(n)) + sin(f)");
  const formula::Hoists both = formula::choose_hoists(graph, full_shape, 72);
  REQUIRE(both.groups.size() == 2);
  CHECK(both.bytes == 72);
  CHECK(both.groups[0].shape == Dims{1, 5});
  CHECK(both.groups[1].shape == Dims{4, 1});
  CHECK(graph[both.groups[1].calls.at(0)].calls({"exp"}));
  CHECK(formula::choose_hoists(graph, full_shape, 71).groups.size() == 1);

  const formula::Graph rest = formula::with_held_as_inputs(graph, {{both.groups[1].calls[0], 5}});
  CHECK(rest.inputs_of(rest.roots.values) == std::vector<std::size_t>{0, 1, 5});
}

TEST_CASE("a sum and its derivatives are one pass, and a variance is two") {
  const auto stages_of = [](const std::string& text) {
    const formula::Graph graph = formula::with_derivatives(typed_graph(text));
    std::vector<std::size_t> sizes;
    for (const formula::NodeIds& group : formula::reductions_by_stage(graph, graph.roots.values))
      sizes.push_back(group.size());
    return sizes;
  };
  CHECK(stages_of("s = sum(x/k); s + deriv(s, k) + deriv(s, k, 2)") == std::vector<std::size_t>{3});
  CHECK(stages_of("(x - mean(x))/std(x)") == std::vector<std::size_t>{1, 1});
}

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
      formula::Graph graph(std::vector<formula::Type>(function.arguments.size()),
                           math::chosen_isa());
      formula::NodeIds inputs;
      for (std::size_t a = 0; a < function.arguments.size(); ++a) inputs.push_back(graph.input(a));
      const formula::NodeId call = graph.call(function, inputs);
      for (std::size_t a = 0; a < inputs.size(); ++a) {
        CHECK(function.derivatives[a].empty() == function.arguments[a].whole);
        if (function.arguments[a].whole || graph[call].type.is_test) continue;
        graph.roots.values = {graph.add({formula::Derive{a, {call}}})};
        CHECK_NOTHROW(formula::with_derivatives(graph));
      }
    }
  }
}
