// Recursive descent, with a member function for each level of precedence, loosest first.
#include "formula/syntax/parse.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "base/options.hpp"
#include "formula/spelling.hpp"
#include "formula/syntax/ambiguity.hpp"
#include "formula/syntax/lexer.hpp"
#include "formula/syntax/number.hpp"
#include "formula/syntax/special_calls.hpp"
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

  std::vector<Parsed::Result> steps() {
    if (next_->kind == Token::Kind::end) next_->place.fail("the formula is empty");
    for (;;) {
      const Token& first = *next_;
      const bool named = starts_step();
      std::vector<Parsed::Result> list{step()};
      while (next_->word == "," && !is_decimal_comma()) {
        if ((++next_)->kind == Token::Kind::end) next_[-1].place.fail("a value must follow ','");
        list.push_back(step());
      }
      if (next_->kind == Token::Kind::end) return list;
      if (accept({";"}) == nullptr) fail_after_value();
      if (list.size() > 1) list[1].place.fail("only the last step can be a list of results");
      if (!named) first.place.fail("only the last step can go without a name; write NAME = ...");
    }
  }

 private:
  using Symbols = std::initializer_list<std::string_view>;
  using Side = WrittenSign::Side;

  // A value at the level of comparisons or looser, as the signs before and after it see it.
  struct Term {
    NodeId value;
    Side start;
    Side end;
  };

  [[nodiscard]] bool starts_step() const {
    return next_->kind == Token::Kind::name && next_[1].word == "=";
  }

  // As in 2,5*x, which is far likelier to mean 2.5 than two results.
  [[nodiscard]] bool is_decimal_comma() const {
    return next_[-1].kind == Token::Kind::number && next_[1].kind == Token::Kind::number &&
           is_tight(next_->place);
  }

  Parsed::Result step() {
    const Token& first = *next_;
    const bool named = starts_step();
    if (named) next_ += 2;
    const NodeId value = expression();
    if (named) scope_.declare(first.place, value, true);
    const bool has_name = named || (next_ == &first + 1 && scope_.find(first.word) != nullptr);
    return {value, has_name ? std::string(first.word) : "", first.place.through(next_[-1].place)};
  }

  NodeId expression() { return disjunction().value; }
  Term disjunction() { return joined("or", &Parser::bar); }
  Term bar() { return joined("|", &Parser::conjunction); }
  Term conjunction() { return joined("and", &Parser::ampersand); }
  Term ampersand() { return joined("&", &Parser::negation); }

  Term joined(std::string_view word, Term (Parser::*tighter)()) {
    const Token* first = next_;
    Term all = (this->*tighter)();
    bool is_single = true;
    while (const Token* sign = accept({word})) {
      const Term next = (this->*tighter)();
      all.value = graph_.call(word, {all.value, next.value}, sign->place);
      graph_.written_signs.push_back({all.value, sign->place, all.end, next.start});
      all.end = next.end;
      is_single = false;
    }
    if (is_single) return all;
    const Term whole = term_since(first, all.value);
    return {all.value, all.start.test ? all.start : whole.start,
            all.end.test ? all.end : whole.end};
  }

  Term negation() {
    const Token* word = accept({"not", "~"});
    if (word == nullptr) return comparison();
    Term term = nested(*word, operator_depth_, &Parser::negation);
    term.value = graph_.call(word->word, {term.value}, word->place);
    if (word->word == "~" && !term.start.test) {
      if (last_primary_ != word + 1) graph_.written_signs.push_back({term.value, word->place});
      last_primary_ = word;
      return term_since(word, term.value);
    }
    term.start.test = term.end.test = term.value;
    term.end.outer_edge = word->place.offset;
    return term;
  }

  // a < b < c is a < b and b < c.
  Term comparison() {
    Term left = comparand();
    Term all = left;
    while (const Token* sign = accept({"<", "<=", ">", ">=", "==", "!="})) {
      // Only the spacing of `0 < x^k < 1` shows a power.
      if (all.start.test && lone_caret_ != nullptr &&
          (!is_tight(lone_caret_->place) || is_tight(sign->place))) {
        lone_caret_->place.fail(
            "^ is a power; write (a) != (b) for the exclusive or of conditions, or ** for a power");
      }
      const Term right = comparand();
      const NodeId holds =
          sign->word[0] == '>'
              ? graph_.call(sign->word == ">" ? Operator::less : Operator::less_or_equal,
                            {right.value, left.value}, sign->place)
              : graph_.call(sign->word, {left.value, right.value}, sign->place);
      const bool is_equality = sign->word == "==" || sign->word == "!=";
      if (!all.start.test) all.start.is_equality = is_equality;
      all.value = all.start.test
                      ? graph_.call(Operator::logical_and, {all.value, holds}, sign->place)
                      : holds;
      all.start.test = all.value;
      all.start.outer_edge = right.start.outer_edge;
      all.end = {right.value, all.value, is_equality, right.end.nearest_edge, all.end.outer_edge};
      left = right;
    }
    return all;
  }

  Term comparand() {
    const Token* first = next_;
    lone_caret_ = nullptr;
    NodeId value = sum();
    while (const Token* sign = accept({"<<", ">>"})) {
      value = graph_.call(sign->word == "<<" ? "left_shift" : "right_shift", {value, sum()},
                          sign->place);
    }
    return term_since(first, value);
  }

  // For a value that is all the tokens from `first` to here.
  Term term_since(const Token* first, NodeId value) const {
    const std::size_t start = first->place.offset;
    const std::size_t end = next_[-1].place.offset + next_[-1].place.length;
    return {value, {value, {}, false, end, end}, {value, {}, false, start, start}};
  }

  NodeId sum() { return from_the_left({"+", "-"}, &Parser::product); }
  NodeId product() { return from_the_left({"*", "/", "//", "%"}, &Parser::signed_power); }

  NodeId signed_power() {
    const Token* sign = accept({"+", "-"});
    if (sign == nullptr) return power();
    const NodeId value = nested(*sign, operator_depth_, &Parser::signed_power);
    if (sign->word == "+") return value;
    if (const auto number = graph_[value].constant()) return graph_.constant(-*number);
    return graph_.call(Operator::negate, {value}, sign->place);
  }

  NodeId power() {
    const Token* first = next_;
    const Token* const earlier_caret = lone_caret_;
    const NodeId base = primary();
    last_primary_ = first;
    lone_caret_ = earlier_caret;  // One in brackets does not count.
    const Token* sign = accept({"**", "^"});
    if (sign == nullptr) return base;
    const NodeId exponent = nested(*sign, operator_depth_, &Parser::signed_power);
    const NodeId value = raised(base, exponent, sign->place);
    if (sign->word == "^") {
      graph_.written_signs.push_back({value, sign->place, {base}, {exponent}});
      if (!graph_[exponent].constant()) lone_caret_ = sign;
    }
    return value;
  }

  // A written 2, 3 or 4 multiplies out, which is within 2 ULP and many times quicker.
  NodeId raised(NodeId base, NodeId exponent, const Place& place) {
    const double written = graph_[exponent].constant().value_or(0);
    if (written != 2 && written != 3 && written != 4) {
      return graph_.call("pow", {base, exponent}, place);
    }
    const NodeId square = graph_.call(Operator::multiply, {base, base}, place);
    return written == 2
               ? square
               : graph_.call(Operator::multiply, {square, written == 3 ? base : square}, place);
  }

  NodeId primary() {
    const Token& token = *next_;
    if (accept({"("}) != nullptr) {
      const NodeId value = nested(token, bracket_depth_, &Parser::expression);
      if (next_->word == "," && !is_decimal_comma())
        next_->place.fail("unexpected ','; a list of results has no brackets");
      close(token);
      return value;
    }
    if (token.kind != Token::Kind::number && token.kind != Token::Kind::name) {
      token.place.fail(
          token.word == "not" || token.word == "~" ? "put this negation in brackets"
          : token.kind == Token::Kind::end
              ? "the formula ends where a value is expected"
              : fmt::format("a value is expected before '{}'", token.place.spelling()));
    }
    ++next_;
    if (token.kind == Token::Kind::number) return number(token);
    return next_->word == "(" ? call(token) : name(token);
  }

  NodeId number(const Token& token) {
    const bool is_imaginary = token.word.ends_with('j') || token.word.ends_with('J');
    const std::string_view digits =
        token.word.substr(0, token.word.size() - (is_imaginary ? 1 : 0));
    std::optional<double> value;
    try {
      value = parse_number(digits);
    } catch (const Error& error) {
      token.place.fail(error.message());
    }
    if (!value && digits.ends_with('i') && is_number(digits.substr(0, digits.size() - 1)))
      token.place.fail("an imaginary number ends in j, as in 2j");
    if (!value) {
      token.place.fail(fmt::format(
          "'{}' is not a number such as 1500, 0.5 or 1e-3; a product needs its *", token.word));
    }
    return is_imaginary ? imaginary(*value, token) : graph_.constant(*value);
  }

  NodeId imaginary(double value, const Token& token) {
    return graph_.call("imaginary", {graph_.constant(value)}, token.place);
  }

  NodeId name(const Token& token) {
    if (const Scope::Entry* entry = scope_.use(token.word)) return entry->node;
    std::vector<std::string_view> known = scope_.names();
    for (const auto& [word, value] : named_constants) {
      if (word == token.word) return graph_.constant(value);
      if (token.word.size() > 1) known.push_back(word);
    }
    if (token.word == "infj" || token.word == "nanj")
      return imaginary(token.word == "infj" ? math::infinity : math::not_a_number, token);
    if (const Scope::Entry* entry = scope_.supply(token.place)) return entry->node;
    std::string advice = spelling_hint(token.word, known);
    if (token.word == "i" || token.word == "j" || token.word == "I") {
      advice =
          fmt::format("; give it as {}=OPERAND, or write 1j for the imaginary unit", token.word);
    }
    if (const math::Function* function = math::find_function(token.word)) {
      advice = "; the function is called as " + signature_of(*function);
    }
    if (advice.empty()) {
      advice = fmt::format("; give it as {}=OPERAND{}", token.word,
                           where_offered(fmt::format(", or give {} FILE", Option::from)));
    }
    token.place.fail(fmt::format("unknown name '{}'{}", token.word, advice));
  }

  NodeId special_call(const Token& token) {
    const Token& bracket = *next_++;
    const auto argument = [&] { return nested(bracket, bracket_depth_, &Parser::expression); };
    Node node = read_special_call(token, {next_, graph_, scope_, argument});
    close(bracket);
    node.place = token.place.through(next_[-1].place);
    return graph_.add(std::move(node));
  }

  NodeId call(const Token& token) {
    if (is_special_call(token)) return special_call(token);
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
      arguments.push_back(nested(bracket, bracket_depth_, &Parser::expression));
      if (accept({","}) == nullptr) break;
    }
    close(bracket);
    const Place place = token.place.through(next_[-1].place);
    function = &math::form_for(*function, arguments.size());
    if (arguments.size() != function->arguments.size()) {
      place.fail(wrong_count(*function, "argument", arguments.size()));
    }
    return graph_.call(*function, arguments, place);
  }

  NodeId from_the_left(Symbols wanted, NodeId (Parser::*tighter)()) {
    NodeId value = (this->*tighter)();
    while (const Token* symbol = accept(wanted)) {
      const std::string_view name = symbol->word == "//" ? "floor_divide" : symbol->word;
      value = graph_.call(name, {value, (this->*tighter)()}, symbol->place);
    }
    return value;
  }

  template <class Value>
  Value nested(const Token& opener, int& depth, Value (Parser::*level)()) {
    if (++depth > deepest_nesting) {
      opener.place.fail(fmt::format("the formula is nested more than {} deep", deepest_nesting));
    }
    const Value value = (this->*level)();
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
  const Token* last_primary_ = nullptr;  // where the latest name, number, call or bracket began
  // In the latest side of a comparison, a ^ that may join two comparisons, as in `x > 0 ^ y > 0`.
  const Token* lone_caret_ = nullptr;
};

}  // namespace

Parsed parse(Text text, Graph& graph, Scope& scope) {
  const std::vector<Token> tokens = tokens_of(std::make_shared<const Text>(std::move(text)));
  return {Parser(tokens, graph, scope).steps(), plain_spelling(tokens)};
}

NodeId Parsed::value() const {
  if (results.size() > 1) results[1].place.fail("one value is expected here, and not a list");
  return results[0].value;
}

}  // namespace ndfn::formula
