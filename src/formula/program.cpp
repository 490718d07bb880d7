#include "formula/program.hpp"

#include <stdexcept>
#include <tuple>

namespace ndfn::formula {
namespace {

// The calls of each step. A step runs where its first call stands in the graph.
std::vector<NodeIds> calls_by_step(const Graph& graph, const std::vector<bool>& reached) {
  std::vector<NodeIds> steps;
  std::map<std::tuple<std::string_view, math::Grade, NodeIds>, std::size_t> shared;
  for (NodeId id = 0; id < graph.size(); ++id) {
    const Call* call = graph[id].call();
    if (!reached[id] || call == nullptr) continue;
    std::size_t step = steps.size();
    if (const std::string_view word = call->function->shared_step; !word.empty())
      step = shared.try_emplace({word, call->grade, call->arguments}, step).first->second;
    if (step == steps.size()) steps.emplace_back();
    steps[step].push_back(id);
  }
  return steps;
}

}  // namespace

std::vector<const math::Function*> Program::functions() const {
  std::vector<const math::Function*> all;
  for (const Step& step : steps) {
    for (const Step::Result& result : step.results) all.push_back(result.function);
  }
  return all;
}

Program compile(const Graph& graph, std::span<const NodeId> roots) {
  const std::vector<bool> reached = graph.reached_from(roots);
  Program program;
  std::vector<Register> register_of(graph.size());
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (!reached[id]) continue;
    if (!graph[id].is_call() && !graph[id].arguments().empty())
      throw std::logic_error("a program has only calls");
    if (const auto index = graph[id].input()) {
      program.inputs.push_back(*index);
      register_of[id] = program.register_count++;
    }
  }
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (const auto value = graph[id].constant(); reached[id] && value) {
      program.constants.push_back(*value);
      register_of[id] = program.register_count++;
    }
  }

  const std::vector<NodeIds> steps = calls_by_step(graph, reached);
  std::vector<std::size_t> readers_left(graph.size());
  for (const NodeId id : roots) ++readers_left[id];
  for (const NodeIds& calls : steps) {
    for (const NodeId argument : graph[calls[0]].arguments()) ++readers_left[argument];
  }
  std::vector<Register> spare;
  for (const NodeIds& calls : steps) {
    const Call& first = *graph[calls[0]].call();
    Step step{first.grade};
    for (const NodeId id : calls) {
      if (spare.empty()) spare.push_back(program.register_count++);
      register_of[id] = spare.back();
      spare.pop_back();
      step.results.push_back({graph[id].call()->function, register_of[id]});
    }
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
