#include "job/plan/pass.hpp"

#include <algorithm>

#include "formula/passes/fold.hpp"
#include "formula/passes/grade.hpp"
#include "formula/passes/missing.hpp"
#include "formula/passes/origin.hpp"
#include "formula/passes/parts.hpp"
#include "formula/passes/stages.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

// The inputs whose marks these nodes look for.
std::vector<std::size_t> marked_inputs(const formula::Graph& graph, const formula::NodeIds& nodes) {
  const std::vector<bool> reached = graph.reached_from(nodes);
  formula::NodeIds tests;
  for (formula::NodeId id = 0; id < graph.size(); ++id) {
    if (reached[id] && graph[id].calls({"ismissing"})) tests.push_back(id);
  }
  return graph.inputs_of(tests);
}

}  // namespace

Pass::Pass(const formula::Graph& whole, const formula::Roots& roots, Extent extent,
           std::span<const DType> stored)
    : extent_(std::move(extent)), gives_terms_(stored.empty()) {
  std::vector<formula::Type> types = whole.input_types();
  std::map<formula::NodeId, std::size_t> indices;
  for (const formula::NodeId leaf : whole.leaves_of(roots.all())) {
    if (whole[leaf].input()) continue;
    reductions_.push_back(leaf);
    indices[leaf] = types.size();
    types.push_back(whole[leaf].type);
  }
  for (formula::Type& type : types) {
    type = {.kind = type.kind,
            .precision = type.precision,
            .number = type.number,
            .axes = extent_.among_own(type.axes),
            .complex_number = type.complex_number};
  }
  formula::Graph graph = formula::stage_graph(whole, roots, indices, std::move(types));

  can_be_missing_ = marked_inputs(graph, graph.roots.missing);
  if (formula::is_missing_with_any(graph, can_be_missing_)) graph.roots.missing.clear();
  if (!gives_terms_) graph = formula::with_float32_kernels(std::move(graph), stored);

  operands_ = graph.inputs_of(graph.roots.all());
  std::ranges::copy(can_be_missing_, std::back_inserter(operands_));
  for (std::size_t value = 0; value < roots.values.size(); ++value)
    std::ranges::copy(formula::causes_of(graph, value), std::back_inserter(operands_));
  std::ranges::sort(operands_);
  operands_.erase(std::unique(operands_.begin(), operands_.end()), operands_.end());
  std::erase_if(operands_, [&](std::size_t i) { return i >= whole.input_types().size(); });

  std::vector<bool> is_pair;
  for (std::size_t i = 0; i < roots.values.size(); ++i) {
    is_pair.push_back(gives_terms_ ? whole[roots.values[i]].type.is_complex()
                                   : is_complex(stored[i]));
  }
  folded_ = std::make_shared<formula::Graph>(formula::folded(formula::in_parts(graph, is_pair)));
  unfolded_ = std::make_shared<formula::Graph>(std::move(graph));
}

// An operand that is not in use is never read.
MainPass Pass::main_pass(std::span<const engine::Input> operands,
                         const std::map<formula::NodeId, engine::Input>& reduced) const {
  MainPass main{folded_, extent_.shape()};
  for (const engine::Input& operand : operands)
    main.inputs.push_back({operand.label, number_source(0)});
  for (const std::size_t i : operands_) main.inputs[i] = fitted(operands[i]);
  for (const formula::NodeId id : reductions_) main.inputs.push_back(fitted(reduced.at(id)));
  for (const std::size_t i : can_be_missing_) main.inputs[i].has_missing = true;
  main.is_copy = !gives_terms_ && std::ranges::all_of(folded_->roots.values, [&](auto id) {
    return (*folded_)[id].input().value_or(0) >= operands.size();
  }) && !reductions_.empty();
  return main;
}

engine::Input Pass::fitted(engine::Input input) const {
  const Extent own(input.source->shape());
  if (!own.axes().without(extent_.axes()).empty())
    input.source = mapped_source(input.source, own.map_to(own.axes() & extent_.axes()));
  input.has_missing = false;
  return input;
}

engine::Output Pass::output(std::size_t value, std::string label, Sink* sink) const {
  engine::Output output{std::move(label), sink, formula::causes_of(*unfolded_, value)};
  output.explain = [graph = unfolded_, value, causes = output.causes](auto at) {
    std::map<std::size_t, std::complex<double>> inputs;
    for (std::size_t i = 0; i < causes.size(); ++i) inputs[causes[i]] = at[i];
    return formula::explain_non_finite(*graph, value, inputs);
  };
  return output;
}

}  // namespace ndfn::job
