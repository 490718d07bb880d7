#include <random>

#include "catch.hpp"
#include "engine/run.hpp"
#include "formula/stretches.hpp"
#include "graphs.hpp"
#include "math/runtime/block_evaluator.hpp"
#include "samples.hpp"
#include "tensor/sinks.hpp"
#include "tensor/sources.hpp"

using namespace ndfn;

namespace {

constexpr std::int64_t stretch_elements = 192;
using StretchColumn = std::vector<double>;

// Mostly arithmetic, on recent values and on old ones, with a costly call now and then.
formula::Graph random_arithmetic(std::mt19937_64& random, std::size_t call_count) {
  std::vector<const math::Function*> functions{math::find_function("erf"),
                                               math::find_function("sqrt")};
  for (const math::Family& family : math::families()) {
    if (family.name != "basic") continue;
    for (const auto* group : {&family.functions, &family.hidden}) {
      for (const math::Function& function : *group) {
        if (const auto number = function.operation)
          functions.insert(functions.end(), *number < 4 ? 12 : 1, &function);
      }
    }
  }
  formula::Graph graph;
  formula::NodeIds nodes{graph.input(0), graph.input(1)};
  const auto any_argument = [&] {
    const std::uint64_t kind = random() % 4;
    if (kind == 0) return graph.constant(static_cast<double>(random() % 100) / 16 - 3);
    const std::size_t reach = kind == 1 ? nodes.size() : kind - 1;
    return nodes[nodes.size() - 1 - random() % reach];
  };
  for (std::size_t i = 0; i < call_count; ++i) {
    const math::Function& function = *functions[random() % functions.size()];
    formula::NodeIds arguments(function.arguments.size());
    std::generate(arguments.begin(), arguments.end(), any_argument);
    nodes.push_back(graph.call(function, arguments));
  }
  for (std::size_t i = 0; i <= call_count / 8; ++i) graph.roots.values.push_back(any_argument());
  return graph;
}

// Every node's values, with one kernel for each call.
std::vector<StretchColumn> step_by_step(const formula::Graph& graph,
                                        const std::array<StretchColumn, 2>& inputs, math::Isa isa) {
  std::vector<StretchColumn> values;
  math::BlockEvaluator evaluator(isa, stretch_elements);
  for (formula::NodeId id = 0; id < graph.size(); ++id) {
    StretchColumn out(stretch_elements, graph[id].constant().value_or(0));
    if (const auto index = graph[id].input()) out = inputs[*index];
    if (const formula::Call* call = graph[id].call()) {
      math::BlockArguments arguments{};
      for (std::size_t a = 0; a < call->arguments.size(); ++a)
        arguments[a] = values[call->arguments[a]].data();
      evaluator.evaluate(*call->function, call->grade, arguments, out.data(), stretch_elements);
    }
    values.push_back(std::move(out));
  }
  return values;
}

std::size_t launch_count(const std::string& text) {
  const formula::Graph graph = formula::parsed_graph(text, {"x", "y"});
  return formula::launches_of(formula::compile(graph, graph.roots.values)).size();
}

}  // namespace

TEST_CASE("cheap steps are joined, and a costly one parts them") {
  CHECK(launch_count("1 + x*(2 + x*(3 + y*sqrt(y))) - where(x < y, abs(x), y**2)") == 1);
  CHECK(launch_count("(x*x + y*y)/2 + erf(x/y - 1)*x") == 3);
}

TEST_CASE("a stretch gives the bits that its steps give one by one") {
  std::mt19937_64 random(5);
  const math::Columns hostile = math::hostile_arguments(*math::find_function("hypot"));
  std::vector<float> floats(hostile[1].begin(), hostile[1].begin() + stretch_elements);
  std::array inputs{StretchColumn(hostile[0].begin(), hostile[0].begin() + stretch_elements),
                    StretchColumn(floats.begin(), floats.end())};
  const Layout layout = Layout::contiguous({stretch_elements});
  const auto bytes_of = [](auto& numbers) { return reinterpret_cast<std::byte*>(numbers.data()); };

  for (std::size_t call_count = 2; call_count < 400; call_count += 1 + call_count / 16) {
    formula::Graph graph = random_arithmetic(random, call_count);
    const formula::NodeIds& roots = graph.roots.values;
    for (const math::Isa isa : math::supported_isas()) {
      engine::Task task{layout.shape,
                        {{"x", memory_source(DType::float64, bytes_of(inputs[0]), layout, nullptr)},
                         {"y", memory_source(DType::float32, bytes_of(floats), layout, nullptr)}},
                        formula::compile(graph, roots),
                        {}};
      std::vector<StretchColumn> got(roots.size(), StretchColumn(stretch_elements));
      std::vector<std::unique_ptr<Sink>> sinks;
      for (StretchColumn& column : got) {
        sinks.push_back(memory_sink(DType::float64, bytes_of(column), layout));
        task.outputs.push_back({"", sinks.back().get(), {}});
      }
      engine::run(task, {.isa = isa});
      const std::vector<StretchColumn> wanted = step_by_step(graph, inputs, isa);
      INFO(call_count << " calls on " << name_of(isa));
      for (std::size_t i = 0; i < roots.size(); ++i)
        CHECK(std::ranges::equal(got[i], wanted[roots[i]], math::same_bits));
    }
  }
}
