#include "formula/program.hpp"

namespace ndfn::formula {

Program compile(const Graph& graph, std::span<const NodeId> roots) {
  const std::vector<bool> reached = graph.reached_from(roots);
  NodeIds inputs;
  NodeIds constants;
  NodeIds calls;
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (reached[id])
      (graph[id].input ? inputs : graph[id].constant ? constants : calls).push_back(id);
  }

  Program program;
  std::vector<Register> register_of(graph.size());
  for (const NodeId id : inputs) {
    program.inputs.push_back(graph[id].input.value());
    register_of[id] = program.register_count++;
  }
  for (const NodeId id : constants) {
    program.constants.push_back(graph[id].constant.value());
    register_of[id] = program.register_count++;
  }

  std::vector<std::size_t> readers_left(graph.size());
  for (const NodeId id : roots) ++readers_left[id];
  for (const NodeId id : calls) {
    for (const NodeId argument : graph[id].arguments) ++readers_left[argument];
  }
  std::vector<Register> spare;
  for (const NodeId id : calls) {
    if (spare.empty()) spare.push_back(program.register_count++);
    const Node& call = graph[id];
    Step step{call.function, call.grade, {}, register_of[id] = spare.back()};
    spare.pop_back();
    for (std::size_t a = 0; a < call.arguments.size(); ++a) {
      const NodeId argument = call.arguments[a];
      step.arguments[a] = register_of[argument];
      if (--readers_left[argument] == 0 && graph[argument].is_call())
        spare.push_back(step.arguments[a]);
    }
    program.steps.push_back(step);
  }
  for (const NodeId id : roots) program.results.push_back(register_of[id]);
  return program;
}

}  // namespace ndfn::formula
