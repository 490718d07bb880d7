// Recursive descent, with a member function for each level of precedence, loosest first.
#include "formula/parse.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "formula/lexer.hpp"
#include "formula/number.hpp"
#include "formula/spelling.hpp"
#include "math/lanes/lanes.hpp"
#include "ndfn/error.hpp"

namespace ndfn::formula {
namespace {

constexpr std::array<std::pair<std::string_view, double>, 4> named_constants{{
    {"pi", std::numbers::pi},
    {"e", std::numbers::e},
    {"inf", math::infinity},
    {"nan", math::not_a_number},
}};

class Parser {
 public:
  Parser(const std::vector<Token>& tokens, Graph& graph, Scope& scope)
      : next_(tokens.data()), graph_(graph), scope_(scope) {}

  Parsed steps() {
    if (next_->kind == Token::Kind::end) next_->place.fail("the formula is empty");
    for (;;) {
      const Token& first = *next_;
      const bool named = first.kind == Token::Kind::name && next_[1].word == "=";
      if (named) next_ += 2;
      const NodeId value = disjunction();
      if (named) scope_.declare(first.place, value, true);
      if (next_->kind == Token::Kind::end) return {value, named ? std::string(first.word) : "", ""};
      if (accept({";"}) == nullptr) fail_after_value();
      if (!named) first.place.fail("only the last step can go without a name; write NAME = ...");
    }
  }

 private:
  using Level = NodeId (Parser::*)();
  using Symbols = std::initializer_list<std::string_view>;

  NodeId disjunction() { return from_the_left({"or"}, &Parser::conjunction); }
  NodeId conjunction() { return from_the_left({"and"}, &Parser::negation); }

  NodeId negation() {
    const Token* word = accept({"not"});
    if (word == nullptr) return comparison();
    return graph_.call("not", {nested(*word, operator_depth_, &Parser::negation)}, word->place);
  }

  // a < b < c is a < b and b < c.
  NodeId comparison() {
    NodeId left = sum();
    std::optional<NodeId> all;
    while (const Token* sign = accept({"<", "<=", ">", ">=", "==", "!="})) {
      const NodeId right = sum();
      const NodeId holds =
          sign->word[0] == '>'
              ? graph_.call(sign->word == ">" ? "<" : "<=", {right, left}, sign->place)
              : graph_.call(sign->word, {left, right}, sign->place);
      all = all ? graph_.call("and", {*all, holds}, sign->place) : holds;
      left = right;
    }
    return all.value_or(left);
  }

  NodeId sum() { return from_the_left({"+", "-"}, &Parser::product); }
  NodeId product() { return from_the_left({"*", "/", "%"}, &Parser::signed_power); }

  NodeId signed_power() {
    const Token* sign = accept({"+", "-"});
    if (sign == nullptr) return power();
    const NodeId value = nested(*sign, operator_depth_, &Parser::signed_power);
    if (sign->word == "+") return value;
    if (const auto number = graph_[value].constant) return graph_.constant(-*number);
    return graph_.call("negate", {value}, sign->place);
  }

  // A written 2, 3 or 4 multiplies out, which is within 2 ULP and many times quicker.
  NodeId power() {
    const NodeId base = primary();
    const Token* sign = accept({"**"});
    if (sign == nullptr) return base;
    const NodeId exponent = nested(*sign, operator_depth_, &Parser::signed_power);
    const double written = graph_[exponent].constant.value_or(0);
    if (written != 2 && written != 3 && written != 4) {
      return graph_.call("pow", {base, exponent}, sign->place);
    }
    const NodeId square = graph_.call("*", {base, base}, sign->place);
    return written == 2 ? square
                        : graph_.call("*", {square, written == 3 ? base : square}, sign->place);
  }

  NodeId primary() {
    const Token& token = *next_;
    if (accept({"("}) != nullptr) {
      const NodeId value = nested(token, bracket_depth_, &Parser::disjunction);
      close(token);
      return value;
    }
    if (token.kind != Token::Kind::number && token.kind != Token::Kind::name) {
      token.place.fail(
          token.word == "not" ? "put this negation in brackets"
          : token.kind == Token::Kind::end
              ? "the formula ends where a value is expected"
              : fmt::format("a value is expected before '{}'", token.place.spelling()));
    }
    ++next_;
    if (token.kind == Token::Kind::number) return number(token);
    return next_->word == "(" ? call(token) : name(token);
  }

  NodeId number(const Token& token) {
    std::optional<double> value;
    try {
      value = parse_number(token.word);
    } catch (const Error& error) {
      token.place.fail(error.message());
    }
    if (!value) {
      token.place.fail(fmt::format(
          "'{}' is not a number such as 1500, 0.5 or 1e-3; a product needs its *", token.word));
    }
    return graph_.constant(*value);
  }

  NodeId name(const Token& token) {
    if (const Scope::Entry* entry = scope_.use(token.word)) return entry->node;
    std::vector<std::string_view> known = scope_.names();
    for (const auto& [word, value] : named_constants) {
      if (word == token.word) return graph_.constant(value);
      if (token.word.size() > 1) known.push_back(word);
    }
    std::string advice = spelling_hint(token.word, known);
    if (const math::Function* function = math::find_function(token.word)) {
      advice = "; the function is called as " + signature_of(*function);
    }
    if (advice.empty()) advice = fmt::format("; give it as {}=OPERAND", token.word);
    token.place.fail(fmt::format("unknown name '{}'{}", token.word, advice));
  }

  NodeId call(const Token& token) {
    const auto find = token.place.text->typed ? math::find_function : math::find_any_function;
    const math::Function* function = find(token.word);
    if (function == nullptr) {
      token.place.fail(
          scope_.find(token.word) != nullptr
              ? fmt::format("'{}' is not a function; a product needs its *", token.word)
              : unknown_function(token.word));
    }
    const Token& bracket = *next_++;
    NodeIds arguments;
    while (next_->word != ")") {
      arguments.push_back(nested(bracket, bracket_depth_, &Parser::disjunction));
      if (accept({","}) == nullptr) break;
    }
    close(bracket);
    Place place = token.place;
    place.length = next_[-1].place.offset + 1 - place.offset;
    if (arguments.size() != function->arguments.size()) {
      place.fail(wrong_count(*function, "argument", arguments.size()));
    }
    return graph_.call(*function, arguments, place);
  }

  NodeId from_the_left(Symbols wanted, Level tighter) {
    NodeId value = (this->*tighter)();
    while (const Token* symbol = accept(wanted)) {
      value = graph_.call(symbol->word, {value, (this->*tighter)()}, symbol->place);
    }
    return value;
  }

  NodeId nested(const Token& opener, int& depth, Level level) {
    if (++depth > deepest_nesting) {
      opener.place.fail(fmt::format("the formula is nested more than {} deep", deepest_nesting));
    }
    const NodeId value = (this->*level)();
    --depth;
    return value;
  }

  const Token* accept(Symbols wanted) {
    return std::find(wanted.begin(), wanted.end(), next_->word) != wanted.end() ? next_++ : nullptr;
  }

  void close(const Token& bracket) {
    if (accept({")"}) != nullptr) return;
    if (next_->kind == Token::Kind::end || next_->kind == Token::Kind::separator) {
      bracket.place.fail("this bracket is not closed");
    }
    fail_after_value();
  }

  [[noreturn]] void fail_after_value() const {
    const std::string_view word = next_->word;
    next_->place.fail(word == ")"    ? "this bracket closes nothing"
                      : word == "="  ? "unexpected '='; write == to compare"
                      : word == ","  ? "unexpected ','; a decimal point is written '.'"
                      : word == "if" ? "there is no 'if'; write where(condition, a, b)"
                                     : fmt::format("an operator is missing before '{}'",
                                                   next_->place.spelling()));
  }

  const Token* next_;
  Graph& graph_;
  Scope& scope_;
  int bracket_depth_ = 0;
  int operator_depth_ = 0;  // of signs, negations and powers, which nest without brackets
};

}  // namespace

Parsed parse(Text text, Graph& graph, Scope& scope) {
  const std::vector<Token> tokens = tokens_of(std::make_shared<const Text>(std::move(text)));
  Parsed parsed = Parser(tokens, graph, scope).steps();
  parsed.spelling = plain_spelling(tokens);
  return parsed;
}

}  // namespace ndfn::formula
