// Pieces from which the rules for second derivatives are written.
#pragma once

#include <fmt/core.h>

#include <initializer_list>
#include <iterator>

#include "math/precise/long_double.hpp"
#include "math/second_rules.hpp"

namespace ndfn::math::fallback {

// Horner's form in a named variable, with the constant term first.
inline std::string polynomial(std::string_view x, const std::vector<LongDouble>& coefficients) {
  std::string text;
  for (const LongDouble& coefficient : coefficients) {
    text += fmt::format("({}", static_cast<double>(coefficient));
    if (&coefficient != &coefficients.back()) text += fmt::format(" + {}*", x);
  }
  return text.append(coefficients.size(), ')');
}

// So many terms of a power series, whose coefficients are asked for in order from k = 0.
template <class Coefficient>
std::string series(std::string_view x, int terms, Coefficient coefficient) {
  std::vector<LongDouble> coefficients;
  coefficients.reserve(terms);
  for (int k = 0; k < terms; ++k) coefficients.push_back(coefficient(static_cast<LongDouble>(k)));
  return polynomial(x, coefficients);
}

// The condition that each of these lies between two sizes.
inline std::string sized(std::initializer_list<std::string_view> values, double least,
                         double most) {
  std::string text;
  for (const std::string_view value : values) {
    text += fmt::format("{}{} < abs({}) < {}", text.empty() ? "" : " and ", least, value, most);
  }
  return text;
}

// That none has lost digits to underflow, or overflowed.
inline std::string in_range(std::initializer_list<std::string_view> values) {
  return sized(values, 1e-300, 1e300);
}

// That products of five such numbers stay in range.
inline std::string moderate(std::initializer_list<std::string_view> values) {
  return sized(values, 1e-60, 1e60);
}

inline void append(SecondRules& rules, SecondRules more) {
  std::move(more.begin(), more.end(), std::back_inserter(rules));
}

template <class Result, class... Args, std::size_t... A>
double spread(Result (*function)(Args...), const double* args, std::index_sequence<A...> /*all*/) {
  return static_cast<double>(function(args[A]...));
}

template <class Result, class... Args>
double spread(Result (*function)(Args...), const double* args) {
  return spread(function, args, std::index_sequence_for<Args...>{});
}

// The CarefulPath of a function of long doubles.
template <auto F>
double path(const double* args) {
  return spread(F, args);
}

}  // namespace ndfn::math::fallback
