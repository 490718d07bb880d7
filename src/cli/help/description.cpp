#include "cli/help/description.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/help/usage.hpp"
#include "math/second_derivatives.hpp"

namespace ndfn::cli {
namespace {

constexpr std::size_t topic_width = 16;

// The basic functions only round, compare or choose.
bool is_exact(const math::Function& function) {
  return function.family == "basic";
}

std::string working_range(const math::Function& function) {
  if (is_exact(function)) return "";
  std::vector<std::string> ranges;
  for (const math::Argument& argument : function.arguments) {
    ranges.push_back(fmt::format("{} from {} to {}", argument.name, argument.low, argument.high));
  }
  return fmt::format("{}.", fmt::join(ranges, ", "));
}

// Whether it is short, and a formula that a user could type.
bool is_plain(std::string_view rule) {
  constexpr std::size_t longest = 56;
  if (rule.size() > longest) return false;
  const auto mentions = [&](std::string_view word) {
    return rule.find(word) != std::string_view::npos;
  };
  for (const math::Family& family : math::families()) {
    for (const math::Function& hidden : family.hidden) {
      if (hidden.op == math::Operator::none && mentions(hidden.name)) return false;
    }
  }
  return !mentions(";") && !mentions("chain") && rule != math::as_equivalent &&
         rule != math::in_rule_book;
}

// A sentence on the second derivatives that it lacks, if any.
std::string absent_seconds(const math::Function& function) {
  std::vector<std::string> absent;
  std::vector<std::string> present;
  for (std::size_t a = 0; a < function.arguments.size() && !function.has_smooth_rules; ++a) {
    for (std::size_t b = a; b < function.arguments.size(); ++b) {
      if (function.derivatives[a].empty() || function.derivatives[b].empty() ||
          function.derivatives[a] == math::as_equivalent)
        continue;
      (math::second_derivative_of(function, a, b).empty() ? absent : present)
          .push_back(
              fmt::format("{} {}", function.arguments[a].name,
                          a == b ? "twice" : "and " + std::string(function.arguments[b].name)));
    }
  }
  if (absent.empty()) return "";
  if (present.size() == 1) return fmt::format(" The only second derivative is in {}.", present[0]);
  return fmt::format(" There is no second derivative in {}.", fmt::join(absent, ", nor in "));
}

std::string derivatives(const math::Function& function) {
  if (function.yields == math::Yields::condition) return "None.";
  std::vector<std::string_view> variables;
  std::string details;
  for (std::size_t a = 0; a < function.arguments.size(); ++a) {
    const std::string_view name = function.arguments[a].name;
    const std::string_view rule = function.derivatives.at(a);
    if (rule.empty()) {
      details += fmt::format("; none in the whole number {}", name);
      continue;
    }
    variables.push_back(name);
    if (!is_plain(rule)) continue;
    const math::Function* form = math::complex_form_of(function);
    const bool is_only_real =
        form != nullptr && (!form->is_holomorphic || rule.find("abs(") != std::string_view::npos);
    details += fmt::format("; {}d/d{} = {}", is_only_real ? "for real values, " : "", name, rule);
  }
  if (variables.empty()) return "None, since its arguments are whole numbers.";
  return fmt::format("In {}{}.{}", fmt::join(variables, ", "), details, absent_seconds(function));
}

std::string complex_accuracy(const math::Function& function) {
  const bool is_elementary =
      is_exact(function) || function.family == "elementary" || function.family == "information";
  return is_elementary
             ? "4 ULP in each part."
             : "1e-13 of the modulus up to |z| = 50, and 1e-12 beyond; in complex64, 2 ULP of it.";
}

// What a function of real numbers does with a complex one.
std::string complex_form(const math::Function& function) {
  if (function.is_generic) return "It takes complex values too.";
  const math::Function* form = math::complex_form_of(function);
  if (form == nullptr) return "";
  std::vector<std::string_view> names;
  for (std::size_t a = 0; a < function.arguments.size(); ++a) {
    if (form->arguments.at(a).is_complex) names.push_back(function.arguments[a].name);
  }
  std::vector<std::string> sentences{fmt::format("{} may be complex.", fmt::join(names, " and ")),
                                     std::string(form->domain)};
  if (!is_exact(function)) sentences.push_back("The error is within " + complex_accuracy(function));
  if (!form->amplitude.empty())
    sentences.push_back(fmt::format("Its amplitude is {}", form->amplitude));
  if (!form->unsolved.empty())
    sentences.push_back(fmt::format("There is no method {}", form->unsolved));
  std::erase(sentences, "");
  return fmt::format("{}", fmt::join(sentences, " "));
}

std::string accuracy(const math::Function& function) {
  if (!function.accuracy.empty()) return std::string(function.accuracy);
  if (is_exact(function)) return "Exact, or correctly rounded.";
  if (function.yields == math::Yields::complex) return complex_accuracy(function);
  std::vector<std::string_view> parameters;
  for (const math::Argument& argument : function.arguments) {
    if (argument.is_parameter) parameters.push_back(argument.name);
  }
  return fmt::format(
      "On the working range, 1 ULP in float32 and {} in float64. Elsewhere and for derivatives, 2 "
      "ULP and 1e-12 relative{}.",
      function.bound != 0              ? fmt::format("{} relative", function.bound)
      : function.arguments.size() == 1 ? "4"
                                       : "32",
      parameters.empty()
          ? ""
          : fmt::format(", or 1e-9 for a derivative in {}", fmt::join(parameters, " or ")));
}

}  // namespace

bool takes_complex(const math::Function& function) {
  return function.is_generic || math::complex_form_of(function) != nullptr ||
         std::ranges::any_of(function.arguments, &math::Argument::is_complex);
}

std::vector<Fact> facts_of(const math::Function& function) {
  std::vector<Fact> facts{
      {"Aliases", fmt::format("{}", fmt::join(function.aliases, ", "))},
      {"Domain", std::string(function.domain)},
      {"Special values", std::string(function.special_values)},
      {"Derivatives", derivatives(function)},
      {"Working range", working_range(function)},
      {"Accuracy", accuracy(function)},
      {"Amplitude", std::string(function.amplitude)},
      {"No method", std::string(function.unsolved)},
      {"Complex", complex_form(function)},
      {"Note", std::string(function.note)},
  };
  std::erase_if(facts, [](const Fact& fact) { return fact.text.empty(); });
  return facts;
}

std::string description_of(const math::Function& function) {
  std::string text = signature_of(function) + "\n" + paragraph("", function.definition, 2) + "\n";
  for (const Fact& fact : facts_of(function)) text += paragraph(fact.topic, fact.text, topic_width);
  if (!function.amplitude.empty()) {
    text += "\nA float64 error is taken against the amplitude, where that exceeds the value.\n";
  }
  return text;
}

std::string description_of(const formula::ReducerEntry& reducer) {
  const bool takes_one =
      reducer.reducer == formula::Reducer::trapezoid || reducer.reducer == formula::Reducer::cumsum;
  const std::string axes = fmt::format(
      fmt::runtime(takes_one ? "{0}(f, x) runs along the axis named x."
                             : "{0}(f) reduces all axes, {0}(f, n) the one named n, and "
                               "{0}(f, axis=0) the first."),
      reducer.name);
  const std::string keywords =
      fmt::format("where=CONDITION{}{}", reducer.takes_weights ? ", weights=W" : "",
                  reducer.takes_ddof ? ", ddof=N" : "");
  return paragraph("",
                   fmt::format("{}: {} It is for the formulas of 'ndfn eval'.", reducer.name,
                               reducer.definition),
                   0) +
         "\n" + paragraph("Axes", axes, topic_width) +
         paragraph("Keywords", keywords, topic_width) +
         paragraph("Skips", "Missing and masked terms. Other NaNs spread.", topic_width);
}

}  // namespace ndfn::cli
