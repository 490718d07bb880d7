#include "math/second_derivatives.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "math/second_rules.hpp"

namespace ndfn::math {
namespace {

constexpr std::string_view fallback_prefix = "careful_derivative_of_";
// In the place of a second argument, in a rule for a first derivative.
constexpr std::size_t no_argument = max_arity;

class RuleBook {
 public:
  RuleBook() {
    for (const auto make :
         {airy_second_rules,       bessel_second_rules,      distributions_second_rules,
          elementary_second_rules, elliptic_second_rules,    erf_second_rules,
          gamma_second_rules,      gauss_second_rules,       hypergeometric_second_rules,
          incomplete_second_rules, information_second_rules, integrals_second_rules,
          kelvin_second_rules,     lambert_second_rules,     modified_bessel_second_rules,
          noncentral_second_rules, polylog_second_rules,     polynomials_second_rules,
          struve_second_rules,     zeta_second_rules}) {
      for (SecondRule& rule : make()) add(std::move(rule));
    }
  }

  std::string_view formula(const Function& function, std::size_t a, std::size_t b) const {
    const auto found = formulas_.find(key_of(function, a, b));
    return found != formulas_.end() ? std::string_view(found->second) : "";
  }

  const Function* fallback(std::string_view name) const {
    const auto found = fallbacks_.find(name);
    return found != fallbacks_.end() ? &found->second : nullptr;
  }

  std::vector<Function> fallbacks_of(const Function& function) const {
    std::vector<Function> found;
    for (const auto& [name, entry] : fallbacks_) {
      if (entry.written_as == function.name && name.ends_with("_and_")) found.push_back(entry);
    }
    return found;
  }

 private:
  using Key = std::tuple<std::string_view, std::size_t, std::size_t>;

  static Key key_of(const Function& function, std::size_t a, std::size_t b) {
    return {function.name, std::min(a, b), std::max(a, b)};
  }

  static std::size_t position_of(const Function& function, std::string_view name) {
    if (name.empty()) return no_argument;
    const auto& arguments = function.arguments;
    return std::find_if(arguments.begin(), arguments.end(),
                        [name](const Argument& argument) { return argument.name == name; }) -
           arguments.begin();
  }

  void add(SecondRule rule) {
    const Function& function = *find_function(rule.function);
    const std::size_t space = rule.pair.find(' ');
    const std::string a = rule.pair.substr(0, space);
    const std::string b = space == std::string::npos ? "" : rule.pair.substr(space + 1);
    if (rule.careful != nullptr) {
      rule.formula = with_fallback(
          function, rule, fmt::format("{}{}_in_{}_and_{}", fallback_prefix, function.name, a, b));
    }
    formulas_[key_of(function, position_of(function, a), position_of(function, b))] =
        std::move(rule.formula);
  }

  // Where the estimate is trusted, the fallback's first argument is NaN, which its kernel settles.
  std::string with_fallback(const Function& function, const SecondRule& rule,
                            const std::string& name) {
    std::vector<std::string> arguments = rule.careful_arguments;
    if (arguments.empty()) {
      for (const Argument& argument : function.arguments) arguments.emplace_back(argument.name);
    }
    auto& [kept_name, entry] = *fallbacks_.try_emplace(name).first;
    entry = {.name = kept_name,
             .arguments = std::vector(arguments.size(), Argument{"x", 0, 1}),
             .kernel = fallback_kernel(arguments.size()),
             .careful = rule.careful,
             .written_as = function.name,
             .family = function.family};

    std::string call = fmt::format("{}(where(trusted, nan, {})", name, arguments[0]);
    for (std::size_t a = 1; a < arguments.size(); ++a) call += ", " + arguments[a];
    // With no earlier step, npos wraps to 0.
    const std::size_t last_step = rule.formula.rfind(';') + 1;
    return fmt::format("{} estimate = {}; trusted = {}; where(trusted, estimate, {}))",
                       rule.formula.substr(0, last_step), rule.formula.substr(last_step),
                       rule.trusted, call);
  }

  std::map<Key, std::string> formulas_;
  std::map<std::string, Function, std::less<>> fallbacks_;
};

const RuleBook& rule_book() {
  static const RuleBook book;
  return book;
}

}  // namespace

std::string_view second_derivative_of(const Function& function, std::size_t a, std::size_t b) {
  return rule_book().formula(function, a, b);
}

std::string_view first_derivative_of(const Function& function, std::size_t a) {
  if (function.derivatives.at(a) != in_rule_book) return function.derivatives[a];
  if (function.derivative_of.empty()) return rule_book().formula(function, a, no_argument);
  return second_derivative_of(*find_function(function.derivative_of), a,
                              function.arguments.size() - 1);
}

const Function* find_fallback(std::string_view name) {
  return name.starts_with(fallback_prefix) ? rule_book().fallback(name) : nullptr;
}

std::vector<Function> fallbacks_of(const Function& function) {
  return rule_book().fallbacks_of(function);
}

}  // namespace ndfn::math
