#include <fmt/core.h>

#include <algorithm>

#include "api/formula_state.hpp"
#include "formula/spelling.hpp"
#include "formula/syntax/parse.hpp"

namespace ndfn {

Formula::State::State(formula::Text text, const std::vector<std::string>& names) {
  formula::Scope scope;
  for (const std::string& name : names) {
    const std::optional<job::Declaration> declared = job::Declaration::parse(name);
    if (!declared) throw Error("'" + name + "' cannot be a name in a formula");
    scope.declare(formula::Place::whole({declared->name}), recipe.graph.input(inputs.size()),
                  false);
    inputs.push_back(*declared);
  }
  for (const auto& result : formula::parse(std::move(text), recipe.graph, scope).results) {
    recipe.graph.roots.values.push_back(result.value);
    scope.use(result.name);
  }
  for (const job::Declaration& input : inputs) {
    for (const std::string& axis : input.axes) {
      if (axis != input.name) scope.use(axis);
    }
  }
  const formula::NodeIds& values = recipe.graph.roots.values;
  recipe.has_own_shapes = values.size() > 1 || recipe.reduces(values);
  scope.require_all_used();
  for (formula::NodeId id = 0; id < recipe.graph.size(); ++id) {
    if (recipe.graph[id].calls({"ismissing"}))
      recipe.graph[id].place.fail("a tensor has NaN for its missing elements; test it with isnan");
  }
}

bool Formula::State::is_plain() const {
  return !recipe.has_own_shapes &&
         std::ranges::all_of(inputs, [](const auto& input) { return input.axes.empty(); });
}

Formula::Formula(std::string_view text, const std::vector<std::string>& names)
    : state_(std::make_shared<State>(formula::Text{std::string(text)}, names)) {}

Formula::Formula(std::string_view function) {
  const math::Function* entry = math::find_function(function);
  if (entry == nullptr) throw Error(formula::unknown_function(function));
  std::vector<std::string> names;
  for (const math::Argument& argument : entry->arguments) names.emplace_back(argument.name);
  state_ = std::make_shared<State>(formula::Text{.content = signature_of(*entry), .typed = false},
                                   names);
}

Formula Formula::derivative(std::string_view name) const {
  const std::vector<job::Declaration>& inputs = state_->inputs;
  const auto found = std::ranges::find(inputs, name, &job::Declaration::name);
  if (found == inputs.end()) throw Error(fmt::format("the formula has no input '{}'", name));
  const auto state = std::make_shared<State>(*state_);
  formula::Graph& graph = state->recipe.graph;
  for (formula::NodeId& value : graph.roots.values)
    value = graph.add({formula::Derive{static_cast<std::size_t>(found - inputs.begin()), {value}}});
  Formula result = *this;
  result.state_ = state;
  return result;
}

}  // namespace ndfn
