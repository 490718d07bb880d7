#include "formula/syntax/special_calls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/suggestions.hpp"
#include "formula/syntax/number.hpp"

namespace ndfn::formula {
namespace {

bool take(const Token*& next, std::string_view word) {
  if (next->word != word) return false;
  ++next;
  return true;
}

// Takes the comma before a further argument, or one that ends the arguments.
bool has_further_argument(const Token*& next) {
  return take(next, ",") && next->word != ")";
}

bool starts_keyword(const Token* token) {
  return token->kind == Token::Kind::name && token[1].word == "=";
}

// The comma or closing bracket after the first argument, or else the end of the formula.
const Token* after_first_argument(const Token& name) {
  const Token* token = &name + 2;
  for (int depth = 0; token->kind != Token::Kind::end; ++token) {
    if (depth == 0 && (token->word == "," || token->word == ")")) break;
    depth += token->word == "(" ? 1 : token->word == ")" ? -1 : 0;
  }
  return token;
}

const ReducerEntry* reducer_called(const Token& name) {
  if (name.word != "min" && name.word != "max") return find_reducer(name.word);
  const Token* after = after_first_argument(name);
  const bool reduces = after->word == ")" || (after->word == "," && starts_keyword(after + 1));
  return reduces ? &entry_of(name.word == "min" ? Reducer::amin : Reducer::amax) : nullptr;
}

class ReductionReader {
 public:
  ReductionReader(const ReducerEntry& entry, const CallReader& reader)
      : entry_(entry), reader_(reader), next_(reader.next), written_{entry.reducer, {}, {}} {}

  WrittenReduce read() && {
    if (next_->word == ")") next_->place.fail(fmt::format("{} needs its terms", entry_.name));
    Graph& graph = reader_.graph;
    written_.arguments = {reader_.expression(), graph.constant(1), graph.constant(1),
                          graph.constant(0)};
    while (has_further_argument(next_)) starts_keyword(next_) ? read_keyword() : read_axes();
    return std::move(written_);
  }

 private:
  void read_keyword() {
    const Token& keyword = *next_;
    next_ += 2;
    if (!given_.insert(keyword.word).second)
      keyword.place.fail(fmt::format("'{}' is given twice", keyword.word));
    if (keyword.word == "axis") {
      if (written_.axes) keyword.place.fail("the axes are given twice");
      if (!take(next_, "None")) read_axes();
    } else if (keyword.word == "where") {
      written_.arguments[WrittenReduce::condition] = reader_.expression();
    } else if (keyword.word == "weights" && entry_.takes_weights) {
      written_.arguments[WrittenReduce::weights] = reader_.expression();
    } else if (keyword.word == "ddof" && entry_.takes_ddof) {
      written_.arguments[WrittenReduce::ddof] = reader_.expression();
    } else {
      keyword.place.fail(
          fmt::format("{} takes no '{}'; {}", entry_.name, keyword.word, advice_for(keyword.word)));
    }
  }

  [[nodiscard]] std::string advice_for(std::string_view keyword) const {
    if (keyword == "keepdims")
      return "within a formula, the other axes stay where they were anyway";
    if (keyword == "skipna")
      return "missing elements are skipped, and where=not isnan(f) skips NaN";
    if (keyword == "dim" || keyword == "x")
      return fmt::format("write the axis's name alone, as in {}(f, time)", entry_.name);
    return fmt::format("it takes axis={}{} and where=", entry_.takes_weights ? ", weights=" : "",
                       entry_.takes_ddof ? ", ddof=" : "");
  }

  // One, or several in brackets.
  void read_axes() {
    std::vector<WrittenReduce::Axis>& axes =
        written_.axes ? *written_.axes : written_.axes.emplace();
    const bool is_tuple = take(next_, "(");
    do {
      axes.push_back(read_axis());
    } while (is_tuple && has_further_argument(next_));
    if (is_tuple && !take(next_, ")")) refuse_axis(*next_);
  }

  WrittenReduce::Axis read_axis() {
    const Token& first = *next_;
    const bool is_negative = take(next_, "-");
    const Token& last = *next_;
    const bool is_name = last.kind == Token::Kind::name && !is_negative;
    const bool is_index = last.kind == Token::Kind::number && last.word.size() < 10 &&
                          last.word.find_first_not_of("0123456789") == std::string_view::npos;
    if (!is_name && !is_index) refuse_axis(first);
    ++next_;
    const bool ends = next_->kind == Token::Kind::end || next_->kind == Token::Kind::separator;
    if (next_->word != "," && next_->word != ")" && !ends) refuse_axis(first);
    if (is_index)
      return {first.place.through(last.place), (is_negative ? -1 : 1) * *parse_number(last.word)};
    const Scope::Entry* entry = reader_.scope.find(last.word);
    if (entry != nullptr && !entry->is_step) {
      reader_.scope.use(last.word);
      if (entry_.reducer == Reducer::trapezoid) written_.arguments.push_back(entry->node);
    }
    return {last.place};
  }

  [[noreturn]] void refuse_axis(const Token& token) const {
    token.place.fail(fmt::format(
        "an axis is a name or a whole number, as in {0}(f, n) or {0}(f, axis=0)", entry_.name));
  }

  const ReducerEntry& entry_;
  const CallReader& reader_;
  const Token*& next_;
  WrittenReduce written_;
  std::set<std::string_view> given_;
};

std::size_t read_variable(const CallReader& reader, NodeId value) {
  const Token& name = *reader.next;
  if (name.kind != Token::Kind::name)
    name.place.fail("the name of an operand is expected here, as in deriv(f, x)");
  ++reader.next;
  const Scope::Entry* entry = reader.scope.use(name.word);
  if (entry == nullptr) entry = reader.scope.supply(name.place);
  if (entry == nullptr) {
    name.place.fail(fmt::format("'{}' is not the name of an operand{}", name.word,
                                spelling_hint(name.word, reader.scope.names())));
  }
  if (entry->is_step) {
    name.place.fail(
        fmt::format("'{0}' is not the name of an operand, but of a step; add an operand h=0 to "
                    "that step, and take the derivative in h",
                    name.word));
  }
  if (!reader.graph.reached_from({&value, 1})[entry->node]) {
    name.place.fail(
        fmt::format("the first argument is not computed from '{}', and deriv takes no differences "
                    "along an axis",
                    name.word));
  }
  return reader.graph[entry->node].input().value();
}

Node read_derivative(const Token& name, const CallReader& reader) {
  const Token*& next = reader.next;
  constexpr std::string_view usage = "write deriv(f, x), or deriv(f, x, 2) for the second";
  if (next->word == ")") name.place.fail(usage);
  NodeId value = reader.expression();
  if (!has_further_argument(next)) name.place.fail(usage);
  const std::size_t variable = read_variable(reader, value);
  if (has_further_argument(next)) {
    if (take(next, "2")) {
      value = reader.graph.add({Derive{variable, {value}}, name.place});
    } else if (!take(next, "1")) {
      next->place.fail(next->kind == Token::Kind::name
                           ? "the order is 1 or 2; a mixed derivative is deriv(deriv(f, a), b)"
                           : "the order of a derivative is 1 or 2");
    }
    if (has_further_argument(next)) next->place.fail(usage);
  }
  return {Derive{variable, {value}}};
}

}  // namespace

bool is_special_call(const Token& name) {
  return name.word == "deriv" || reducer_called(name) != nullptr;
}

Node read_special_call(const Token& name, const CallReader& reader) {
  if (name.word == "deriv") return read_derivative(name, reader);
  return {ReductionReader(*reducer_called(name), reader).read()};
}

}  // namespace ndfn::formula
