#include "math/function.hpp"

#include <map>
#include <unordered_map>

#include "math/families.hpp"
#include "math/second_derivatives.hpp"

namespace ndfn::math {
namespace {

using FunctionIndex = std::unordered_map<std::string_view, const Function*>;

FunctionIndex index_of(std::vector<Function> Family::*list) {
  FunctionIndex index;
  for (const Family& family : families()) {
    for (const Function& function : family.*list) {
      index[function.name] = &function;
      for (const std::string_view alias : function.aliases) index[alias] = &function;
    }
  }
  return index;
}

const Function* find_in(const FunctionIndex& index, std::string_view name) {
  const auto found = index.find(name);
  return found != index.end() ? found->second : nullptr;
}

// Several folders may add their entries to the family under which users look for them.
void add_family(Family&& family, std::vector<Family>& all) {
  auto found = std::ranges::find(all, family.name, &Family::name);
  if (found == all.end()) found = all.insert(found, {family.name, {}});
  for (const auto list : {&Family::functions, &Family::hidden}) {
    for (Function& function : family.*list) {
      function.family = family.name;
      ((*found).*list).push_back(std::move(function));
    }
  }
}

std::vector<Family> all_families() {
  std::vector<Family> all;
  for (const auto make : {bessel_family,         modified_bessel_family,
                          kelvin_family,         struve_family,
                          airy_family,           gamma_family,
                          incomplete_family,     erf_family,
                          integrals_family,      elliptic_family,
                          zeta_family,           polylog_family,
                          lambert_family,        hypergeometric_family,
                          gauss_family,          polynomials_family,
                          distributions_family,  noncentral_family,
                          information_family,    elementary_family,
                          basic_family,          complex_elementary_family,
                          complex_bessel_family, complex_erf_family,
                          complex_gamma_family,  complex_integrals_family,
                          harmonics_family})
    add_family(make(), all);
  return all;
}

std::map<Operator, const Function*> index_of_operators() {
  std::map<Operator, const Function*> index;
  for (const Family& family : families()) {
    for (const Function& function : family.hidden) {
      if (function.op != Operator::none) index[function.op] = &function;
    }
  }
  return index;
}

}  // namespace

std::size_t Function::arity() const {
  return arguments.size() + std::ranges::count(arguments, true, &Argument::is_complex);
}

std::span<const Family> families() {
  static const std::vector<Family> all = all_families();
  return all;
}

const Function* find_function(std::string_view name) {
  static const FunctionIndex index = index_of(&Family::functions);
  return find_in(index, name);
}

const Function* find_any_function(std::string_view name) {
  static const FunctionIndex index = index_of(&Family::hidden);
  if (const Function* hidden = find_in(index, name)) return hidden;
  const Function* fallback = find_fallback(name);
  return fallback != nullptr ? fallback : find_function(name);
}

const Function& function_of(Operator op) {
  static const auto index = index_of_operators();
  return *index.at(op);
}

const Function& overload_for(const Function& function, Kind arguments,
                             std::optional<Precision> stored) {
  for (const Overload& overload : function.overloads) {
    if (arguments <= overload.arguments && (!overload.stored || overload.stored == stored))
      return *find_any_function(overload.function);
  }
  return function;
}

const Function* complex_form_of(const Function& function) {
  return find_any_function("complex_" + std::string(function.name));
}

const Function& form_for(const Function& function, std::size_t argument_count) {
  const Function* other = find_any_function(function.other_form);
  return other != nullptr && other->arguments.size() == argument_count ? *other : function;
}

std::vector<std::string_view> function_names() {
  std::vector<std::string_view> names;
  for (const Family& family : families()) {
    for (const Function& function : family.functions) names.push_back(function.name);
  }
  return names;
}

std::string signature_of(const Function& function) {
  std::string text(function.shown_name());
  for (const Argument& argument : function.arguments) {
    text.append(&argument == function.arguments.data() ? "(" : ", ").append(argument.name);
  }
  return text + ")";
}

}  // namespace ndfn::math
