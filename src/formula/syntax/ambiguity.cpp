#include "formula/syntax/ambiguity.hpp"

#include <fmt/core.h>

namespace ndfn::formula {
namespace {

constexpr std::size_t longest_suggestion = 60;

// The text around the sign, with brackets where Python would see them.
std::string with_brackets(const WrittenSign& sign) {
  const auto part = [&](std::size_t from, std::size_t to) {
    return std::string_view(sign.place.text->content).substr(from, to - from);
  };
  const std::string_view all = part(sign.left.outer_edge, sign.right.outer_edge);
  if (all.size() > longest_suggestion || all.find_first_of("\r\n") != std::string_view::npos)
    return fmt::format("(a {} b) in brackets", sign.place.spelling());
  return fmt::format("{}({}){}", part(sign.left.outer_edge, sign.left.nearest_edge),
                     part(sign.left.nearest_edge, sign.right.nearest_edge),
                     part(sign.right.nearest_edge, sign.right.outer_edge));
}

// `plain` is in no comparison, and `other` is the value across the sign from it.
bool seems_bitwise(const TypedSide& plain, const TypedSide& other, bool is_equality,
                   bool other_is_right) {
  if (plain.nearest.number) {
    // 0 == flags & 1, or kind == 2 | 1
    return !other.nearest.number || (plain.is_written && plain.nearest.number != 0) ||
           (is_equality && plain.nearest.is_whole() && other.test_is_number &&
            (other_is_right || !other.is_written));
  }
  // flags & 4 > 0, or flags & bits == 0. `mask & kind == 2` and `kind == 0 & mask` are logical.
  return other.test_is_number || (is_equality && plain.nearest.is_whole() && other.has_bits &&
                                  other.tests_bits && (other_is_right || !other.nearest.number));
}

}  // namespace

void require_logical(const WrittenSign& sign, const TypedSide& left, const TypedSide& right) {
  const auto is_truth = [](const TypedSide& side) {
    return side.nearest.is_condition() && !side.has_bits;
  };
  // Without a comparison on either side, only `x > 0 & flags & 1` and its like are in doubt.
  const bool are_plain = !left.nearest.is_condition() && !right.nearest.is_condition() &&
                         left.has_bits && right.has_bits;
  if (is_truth(left) || is_truth(right) || !(sign.left.test || sign.right.test || are_plain))
    return;
  if ((sign.left.test || !seems_bitwise(left, right, sign.right.is_equality, true)) &&
      (sign.right.test || !seems_bitwise(right, left, sign.left.is_equality, false)))
    return;
  const std::string_view spelling = sign.place.spelling();
  sign.place.fail(fmt::format(
      "{} would join conditions here; write {} to test bits, or '{}' to join conditions", spelling,
      with_brackets(sign), spelling == "&" ? "and" : "or"));
}

void require_power(const WrittenSign& sign, const Type& base, const Type& exponent,
                   bool is_beside_bits) {
  if (base.is_real() || exponent.is_real()) return;
  if ((base.is_condition() || exponent.is_condition()) && !base.number && !exponent.number) {
    sign.place.fail(
        "^ is a power; write a != b for the exclusive or of conditions, or ** for a power");
  }
  if (is_beside_bits)
    sign.place.fail("^ is a power; write bitwise_xor(a, b) for bits, or ** for a power");
}

bool is_tight(const Place& sign) {
  const std::string& text = sign.text->content;
  return text[sign.offset - 1] > ' ' && text[sign.offset + sign.length] > ' ';
}

}  // namespace ndfn::formula
