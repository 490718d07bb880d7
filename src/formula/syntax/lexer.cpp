#include "formula/syntax/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formula/foreign_names.hpp"
#include "formula/reducers.hpp"
#include "ndfn/error.hpp"

namespace ndfn::formula {
namespace {

using Words = std::pair<std::string_view, std::string_view>;

// A symbol comes before any shorter one that it begins with.
constexpr std::array<std::string_view, 23> symbols{
    "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "<", ">", "+", "-",
    "*",  "/",  "%",  "^",  "&",  "|",  "~",  "(",  ")", ",", "="};

// What people bring from other languages.
constexpr std::array<Words, 6> habits{{
    {"@", "there is no @; a matrix product is a sum along a named axis, as in sum(a*b, j)"},
    {"\"", "there is no text in a formula; an axis's name has no quotes"},
    {"'", "there is no text in a formula; an axis's name has no quotes"},
    {"&&", "there is no &&; write 'and' or &"},
    {"||", "there is no ||; write 'or' or |"},
    {"[", "an index belongs to the operand, as in x='x.npy[0]'"},
}};

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_in_name(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool is_keyword(std::string_view word) {
  return word == "and" || word == "or" || word == "not";
}

std::size_t name_length(std::string_view rest) {
  return std::find_if_not(rest.begin(), rest.end(), is_in_name) - rest.begin();
}

bool is_dotted(std::string_view rest) {
  const std::string_view after = rest.substr(name_length(rest));
  return after.size() > 1 && after[0] == '.' && is_in_name(after[1]) && !is_digit(after[1]);
}

// Letters that touch a number are taken with it, so that "2x" is one mistake.
std::size_t number_length(std::string_view rest) {
  std::size_t end = 1;
  for (; end < rest.size(); ++end) {
    const char c = rest[end];
    const bool exponent_sign = (c == '+' || c == '-') && (rest[end - 1] | 0x20) == 'e';
    if (!is_in_name(c) && c != '.' && !exponent_sign) break;
  }
  return end;
}

// For a name that a dot and another name follow: a module's function, or a method.
[[noreturn]] void refuse_dotted_name(const TextPtr& text, std::size_t offset) {
  constexpr std::array<std::string_view, 9> modules{"np",      "numpy", "math",  "scipy", "sp",
                                                    "special", "stats", "torch", "jnp"};
  std::string_view rest = std::string_view(text->content).substr(offset);
  std::size_t prefix = 0;
  while (is_dotted(rest) && std::ranges::count(modules, rest.substr(0, name_length(rest))) > 0) {
    prefix += name_length(rest) + 1;
    rest.remove_prefix(name_length(rest) + 1);
  }
  const std::string_view owner = rest.substr(0, name_length(rest));
  const std::string_view method =
      is_dotted(rest) ? rest.substr(owner.size() + 1, name_length(rest.substr(owner.size() + 1)))
                      : "";
  const std::string_view name =
      rest.substr(0, owner.size() + (method.empty() ? 0 : method.size() + 1));
  const Place whole{text, offset, prefix + name.size()};
  if (const std::string advice = advice_for_foreign(name); !advice.empty())
    whole.fail(fmt::format("there is no {}; {}", name, advice));
  if (method.empty()) {
    const Place module{text, offset, prefix};
    module.fail(fmt::format("leave out '{}'", module.spelling()));
  }
  if (find_reducer(method) != nullptr || method == "min" || method == "max" || method == "real" ||
      method == "imag" || method == "conj")
    whole.fail(fmt::format("there are no methods; write {}({})", method, owner));
  whole.fail(rest.substr(name.size()).starts_with('(')
                 ? fmt::format("unknown function '{}'", name)
                 : "a name has no '.'; a file is given after the formula, as NAME=OPERAND");
}

Token token_at(const TextPtr& text, std::size_t offset) {
  const std::string_view rest = std::string_view(text->content).substr(offset);
  const auto token = [&](Token::Kind kind, std::size_t length, std::string_view word = {}) {
    return Token{kind, word.empty() ? rest.substr(0, length) : word, {text, offset, length}};
  };
  for (const auto& [habit, advice] : habits) {
    if (rest.starts_with(habit)) Place{text, offset, habit.size()}.fail(advice);
  }
  if (rest[0] == ';' || rest[0] == '\n' || rest[0] == '\r') {
    return token(Token::Kind::separator, 1, ";");
  }
  if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) {
    return token(Token::Kind::number, number_length(rest));
  }
  if (const std::size_t length = name_length(rest); length > 0) {
    if (is_dotted(rest)) refuse_dotted_name(text, offset);
    return token(is_keyword(rest.substr(0, length)) ? Token::Kind::symbol : Token::Kind::name,
                 length);
  }
  for (const std::string_view symbol : symbols) {
    if (rest.starts_with(symbol)) return token(Token::Kind::symbol, symbol.size());
  }
  Place{text, offset, 1}.fail(static_cast<unsigned char>(rest[0]) < 0x80
                                  ? "unexpected character"
                                  : "this character is not ASCII; retype it, since it may only "
                                    "look like a sign or a space");
}

// The length of the space, comment or continued line at the front, if there is one.
std::size_t space_length(std::string_view rest) {
  if (rest[0] == '#') return std::min(rest.find_first_of("\r\n"), rest.size());
  for (const std::string_view space : {" ", "\t", "\\\r\n", "\\\n"}) {
    if (rest.starts_with(space)) return space.size();
  }
  return 0;
}

}  // namespace

std::vector<Token> tokens_of(const TextPtr& text) {
  const std::string_view content = text->content;
  if (content.size() > longest_formula) throw Error("the formula is longer than 64 KiB");
  std::vector<Token> tokens;
  int open_brackets = 0;
  for (std::size_t offset = 0; offset < content.size();) {
    if (const std::size_t space = space_length(content.substr(offset)); space > 0) {
      offset += space;
      continue;
    }
    Token token = token_at(text, offset);
    offset += token.place.length;
    open_brackets += token.word == "(" ? 1 : token.word == ")" ? -1 : 0;
    if (token.kind == Token::Kind::separator) {
      if (tokens.empty() || tokens.back().kind == Token::Kind::separator) continue;
      const bool unfinished =
          tokens.back().kind == Token::Kind::symbol && tokens.back().word != ")";
      if (token.place.spelling() != ";" && (open_brackets > 0 || unfinished)) continue;
    }
    tokens.push_back(std::move(token));
  }
  if (!tokens.empty() && tokens.back().kind == Token::Kind::separator) tokens.pop_back();
  const std::size_t end =
      tokens.empty() ? 0 : tokens.back().place.offset + tokens.back().place.length;
  tokens.push_back({Token::Kind::end, "", {text, end, 0}});
  return tokens;
}

std::string plain_spelling(const std::vector<Token>& tokens) {
  std::string spelling;
  std::size_t end = tokens.front().place.offset;
  for (const Token& token : tokens) {
    const bool separates = token.kind == Token::Kind::separator;
    if (!separates && (token.place.offset != end || spelling.ends_with(';'))) spelling += ' ';
    spelling += separates ? ";" : token.place.spelling();
    end = token.place.offset + token.place.length;
  }
  return spelling;
}

bool is_name(std::string_view word) {
  return !word.empty() && !is_digit(word[0]) && name_length(word) == word.size() &&
         !is_keyword(word);
}

}  // namespace ndfn::formula
