// Any text either fails with a well-formed Error, or goes through the passes and runs.
#include <algorithm>
#include <cstdlib>

#include "formula/program.hpp"
#include "formula/syntax/lexer.hpp"
#include "formula/syntax/parse.hpp"
#include "job/computation.hpp"
#include "job/operands/widths.hpp"
#include "job/plan/typing.hpp"
#include "ndfn/error.hpp"
#include "tensor/sinks.hpp"

namespace {

using namespace ndfn::formula;

void require(bool holds) {
  if (!holds) std::abort();
}

// A matrix that may have missing elements, a number, an axis of its own, and a vector along that.
std::vector<ndfn::job::Operand> open_operands() {
  std::vector<ndfn::job::Operand> operands{{"x", "[[1, -2, 0.5], [0, 3, nan]]"},
                                           {"k", "2.5"},
                                           {"n", "arange(4)"},
                                           {"w", "[1, 2, 0, 4]"}};
  operands[2].axis_names = operands[3].axis_names = {"n"};
  operands[2].is_axis = true;
  for (ndfn::job::Operand& operand : operands) operand = ndfn::job::opened(operand, {});
  operands[0].has_missing = true;
  return operands;
}

Parsed parse_over_operands(std::string text, Graph& graph) {
  Scope scope;
  for (const char* name : {"x", "k", "n", "w"})
    scope.declare(Place::whole({name}), graph.input(scope.names().size()), false);
  return parse({std::move(text)}, graph, scope);
}

// Each step reads registers that are set, and writes a temporary that it does not read.
void check_registers(const Program& program) {
  const std::size_t fixed = program.inputs.size() + program.constants.size();
  std::vector<bool> is_set(fixed, true);
  is_set.resize(program.register_count);
  for (const Step& step : program.steps) {
    for (const Register out : step.results) {
      for (std::size_t a = 0; a < step.function->arity(); ++a)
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
    require(std::ranges::equal(parse_over_operands(parsed.spelling, graph).results, parsed.results,
                               {}, &Parsed::Result::value, &Parsed::Result::value));
  } catch (const ndfn::Error&) {
    std::abort();
  }
}

void compute(const ndfn::job::Recipe& parsed) {
  using namespace ndfn;
  static const std::vector<job::Operand> opened = open_operands();
  std::vector<job::Operand> operands = opened;
  const job::Frame frame = job::match_named_axes(parsed, operands, {});
  const AxisNames names = job::names_for_reductions(parsed, frame, operands);
  const job::Recipe recipe = job::typed(parsed, operands, math::chosen_isa(), names);
  std::vector<DType> stored;
  for (const NodeId value : recipe.graph.roots.values)
    stored.push_back(recipe.graph[value].type.is_complex() ? DType::complex128 : DType::float64);
  const job::Computation computation(recipe, operands, stored, {.isa = math::chosen_isa()});
  if (!parsed.has_own_shapes) check_registers(computation.program());

  std::vector<Buffer> buffers(stored.size());
  std::vector<std::unique_ptr<Sink>> sinks;
  std::vector<job::Output> outputs;
  for (const Extent& extent : recipe.extents) {
    const DType dtype = stored[sinks.size()];
    std::byte* data = buffers[sinks.size()].reserve(element_count(extent.shape()) * size_of(dtype));
    sinks.push_back(memory_sink(dtype, data, Layout::contiguous(extent.shape())));
    outputs.push_back({"", sinks.back().get()});
  }
  computation.run(outputs, {});
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    ndfn::job::Recipe recipe;
    const Parsed parsed =
        parse_over_operands({reinterpret_cast<const char*>(data), size}, recipe.graph);
    check_spelling(parsed, recipe.graph);
    NodeIds& values = recipe.graph.roots.values;
    for (const Parsed::Result& result : parsed.results) values.push_back(result.value);
    recipe.has_own_shapes = values.size() > 1 || recipe.reduces(values);
    compute(recipe);
  } catch (const ndfn::Error& error) {
    require(!error.message().empty() && error.excerpt().size() < 300);
  }
  return 0;
}
