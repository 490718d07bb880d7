#include "formula/program.hpp"

#include <stdexcept>
#include <tuple>

namespace ndfn::formula {
namespace {

// The calls of each step, which are the parts of one complex result if there are two. A step runs
// where its first call stands in the graph.
std::vector<NodeIds> calls_by_step(const Graph& graph, const std::vector<bool>& reached) {
  std::vector<NodeIds> steps;
  std::map<std::pair<const math::Function*, NodeIds>, std::size_t> shared;
  for (NodeId id = 0; id < graph.size(); ++id) {
    const Call* call = graph[id].call();
    if (!reached[id] || call == nullptr) continue;
    std::size_t step = steps.size();
    if (call->part)
      step = shared.try_emplace({call->function, call->arguments}, step).first->second;
    if (step == steps.size()) steps.emplace_back();
    steps[step].push_back(id);
  }
  return steps;
}

// Gives registers to the inputs and the constants.
std::vector<Register> place_leaves(const Graph& graph, const std::vector<bool>& reached,
                                   Program& program) {
  std::vector<Register> register_of(graph.size());
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (!reached[id]) continue;
    if (graph[id].type.is_complex() || (!graph[id].is_call() && !graph[id].arguments().empty()))
      throw std::logic_error("a program has only real calls");
    if (const auto* input = graph[id].as<Input>()) {
      program.inputs.push_back({input->index, input->part.value_or(0)});
      register_of[id] = program.register_count++;
    }
  }
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (const auto value = graph[id].constant(); reached[id] && value) {
      program.constants.push_back(*value);
      register_of[id] = program.register_count++;
    }
  }
  return register_of;
}

}  // namespace

Program compile(const Graph& graph, std::span<const NodeId> roots) {
  const std::vector<bool> reached = graph.reached_from(roots);
  Program program;
  std::vector<Register> register_of = place_leaves(graph, reached, program);
  const std::vector<NodeIds> steps = calls_by_step(graph, reached);
  std::vector<std::size_t> readers_left(graph.size());
  for (const NodeId id : roots) ++readers_left[id];
  for (const NodeIds& calls : steps) {
    for (const NodeId argument : graph[calls[0]].arguments()) ++readers_left[argument];
  }
  std::vector<Register> spare;
  for (const NodeIds& calls : steps) {
    const Call& first = *graph[calls[0]].call();
    Step step{first.function, first.grade};
    while (step.results.size() < first.function->result_count()) {
      if (spare.empty()) spare.push_back(program.register_count++);
      step.results.push_back(spare.back());
      spare.pop_back();
    }
    for (const NodeId id : calls)
      register_of[id] = step.results[graph[id].call()->part.value_or(0)];
    if (first.part && calls.size() == 1) spare.push_back(step.results[1 - *first.part]);
    for (std::size_t a = 0; a < first.arguments.size(); ++a) {
      const NodeId argument = first.arguments[a];
      step.arguments[a] = register_of[argument];
      if (--readers_left[argument] == 0 && graph[argument].is_call())
        spare.push_back(step.arguments[a]);
    }
    program.steps.push_back(std::move(step));
  }
  for (const NodeId id : roots) program.results.push_back(register_of[id]);
  return program;
}

}  // namespace ndfn::formula
