// Any text either fails with a well-formed Error, or goes through the passes and compiles.
#include <cstdlib>

#include "formula/passes/derivative.hpp"
#include "formula/passes/fold.hpp"
#include "formula/passes/types.hpp"
#include "formula/program.hpp"
#include "formula/syntax/lexer.hpp"
#include "formula/syntax/parse.hpp"
#include "ndfn/error.hpp"

namespace {

using namespace ndfn::formula;

void require(bool holds) {
  if (!holds) std::abort();
}

Parsed parse_over_x_and_k(std::string text, Graph& graph) {
  Scope scope;
  scope.declare(Place::whole({"x"}), graph.input(0), false);
  scope.declare(Place::whole({"k"}), graph.input(1), false);
  return parse({std::move(text)}, graph, scope);
}

// Each step reads registers that are set, and writes a temporary that it does not read.
void check_registers(const Program& program) {
  const std::size_t fixed = program.inputs.size() + program.constants.size();
  std::vector<bool> is_set(fixed, true);
  is_set.resize(program.register_count);
  for (const Step& step : program.steps) {
    for (const auto& [function, out] : step.results) {
      for (std::size_t a = 0; a < function->arguments.size(); ++a)
        require(is_set.at(step.arguments[a]) && step.arguments[a] != out);
      require(out >= fixed);
      is_set.at(out) = true;
    }
  }
  for (const Register result : program.results) require(is_set.at(result));
}

// Its plain spelling, which may be longer, means the same.
void check_spelling(const Parsed& parsed, Graph& graph) {
  if (parsed.spelling.size() > longest_formula) return;
  try {
    require(parse_over_x_and_k(parsed.spelling, graph).value == parsed.value);
  } catch (const ndfn::Error&) {
    std::abort();
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    Graph graph;
    const Parsed parsed = parse_over_x_and_k({reinterpret_cast<const char*>(data), size}, graph);
    check_spelling(parsed, graph);
    graph.roots.values = {parsed.value};
    graph = with_types(graph, {Type{}, Type::of_number(2.5)}, ndfn::math::chosen_isa());
    const NodeIds written = graph.roots.values;
    require_whole_numbers(graph, written);
    graph = differentiated(std::move(graph), 0);
    graph.roots.values.push_back(written[0]);
    graph = folded(graph);
    check_registers(compile(graph, graph.roots.values));
  } catch (const ndfn::Error& error) {
    require(!error.message().empty() && error.excerpt().size() < 300);
  }
  return 0;
}
