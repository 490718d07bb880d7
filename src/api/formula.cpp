#include <fmt/core.h>

#include <algorithm>

#include "api/formula_state.hpp"
#include "formula/spelling.hpp"
#include "formula/syntax/lexer.hpp"
#include "formula/syntax/parse.hpp"

namespace ndfn {

Formula::State::State(formula::Text text, std::vector<std::string> input_names)
    : names(std::move(input_names)) {
  formula::Scope scope;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!formula::is_name(names[i]))
      throw Error("'" + names[i] + "' cannot be a name in a formula");
    scope.declare(formula::Place::whole({names[i]}), recipe.graph.input(i), false);
  }
  const formula::Parsed parsed = formula::parse(std::move(text), recipe.graph, scope);
  recipe.graph.roots.values = {parsed.value};
  scope.use(parsed.name);
  scope.require_all_used();
  for (formula::NodeId id = 0; id < recipe.graph.size(); ++id) {
    if (recipe.graph[id].calls({"ismissing"}))
      recipe.graph[id].place.fail("a tensor has NaN for its missing elements; test it with isnan");
  }
}

void Formula::State::require_no_derivative() const {
  if (recipe.variable) throw Error("a derivative cannot be differentiated again");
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
  state_->require_no_derivative();
  const std::vector<std::string>& names = state_->names;
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw Error(fmt::format("the formula has no input '{}'", name));
  const auto state = std::make_shared<State>(*state_);
  state->recipe.variable = found - names.begin();
  Formula result = *this;
  result.state_ = state;
  return result;
}

}  // namespace ndfn
