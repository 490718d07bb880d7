#include "io/attribute.hpp"

#include <algorithm>
#include <charconv>

namespace ndfn::io {
namespace {

// Also with Fortran's exponent, as in 1D+20, and with a suffix of CDL, as in -9999.f.
std::optional<long double> spelled_number(std::string word) {
  word = lower_case(word.substr(word.starts_with('+') ? 1 : 0));
  if (!word.ends_with("inf")) word.erase(word.find_last_not_of("bdflsu") + 1);
  std::replace(word.begin(), word.end(), 'd', 'e');
  const auto read = [&](auto number) -> std::optional<long double> {
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
    return number;
  };
  if (const auto whole = word.starts_with('-') ? read(std::int64_t{}) : read(std::uint64_t{}))
    return whole;
  return read(double{});
}

}  // namespace

const Attribute* find_attribute(std::span<const Attribute> attributes, std::string_view name) {
  const auto found =
      std::find_if(attributes.begin(), attributes.end(),
                   [&](const Attribute& attribute) { return attribute.name == name; });
  return found != attributes.end() ? &*found : nullptr;
}

std::optional<std::string> text_attribute(std::span<const Attribute> attributes,
                                          std::string_view name) {
  const Attribute* attribute = find_attribute(attributes, name);
  if (attribute == nullptr || attribute->values.size() != 1) return std::nullopt;
  const auto* text = std::get_if<std::string>(attribute->values.data());
  return text != nullptr ? std::optional(*text) : std::nullopt;
}

std::string lower_case(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

std::vector<std::string> words_of(std::string_view text) {
  constexpr std::string_view separators = " \t\r\n,";
  std::vector<std::string> words;
  for (std::size_t start = 0;
       (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
    words.emplace_back(text.substr(start, text.find_first_of(separators, start) - start));
    start += words.back().size();
  }
  return words;
}

std::vector<long double> numbers_in(const Attribute& attribute) {
  std::vector<long double> numbers;
  bool is_numeric = true;
  const auto add = [&]<class T>(const T& held) {
    if constexpr (std::is_arithmetic_v<T>) {
      numbers.push_back(held);
    } else if constexpr (ComplexElement<T>) {
      is_numeric = false;
    } else {
      for (const std::string& word : words_of(held)) {
        const std::optional<long double> number = spelled_number(word);
        is_numeric = is_numeric && number;
        numbers.push_back(number.value_or(0));
      }
    }
  };
  for (const Scalar& value : attribute.values) std::visit(add, value);
  return is_numeric ? numbers : decltype(numbers){};
}

}  // namespace ndfn::io
