#include "io/format_names.hpp"

#include <algorithm>

namespace ndfn::io {
namespace {

// "a, b or c".
std::string in_a_series(const std::vector<std::string>& words, std::string_view conjunction) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0 && i + 1 < words.size()) text += ", ";
    if (i > 0 && i + 1 == words.size()) text.append(" ").append(conjunction).append(" ");
    text += words[i];
  }
  return text;
}

}  // namespace

template <class Test>
FormatNames::FormatNames(Test is_wanted) {
  for (const Format& format : formats()) {
    if (is_wanted(format)) names_.emplace_back(format.name);
  }
  std::sort(names_.begin(), names_.end());
}

FormatNames FormatNames::read_with(Capability capability) {
  return FormatNames([=](const Format& format) { return format.has(capability); });
}

FormatNames FormatNames::written_with(Capability capability) {
  return FormatNames(
      [=](const Format& format) { return format.create != nullptr && format.has(capability); });
}

FormatNames FormatNames::compressed() {
  return FormatNames([](const Format& format) { return !format.codecs.empty(); });
}

std::string FormatNames::any() const {
  return std::string(find_format(names_.at(0))->article) + " " + in_a_series(names_, "or");
}

std::string FormatNames::all() const {
  return in_a_series(names_, "and");
}

std::string none_that_is_read() {
  std::vector<std::string> names;
  for (const Format& format : formats()) {
    if (format.refusal.empty()) names.push_back(format.with_article());
  }
  return "neither " + in_a_series(names, "nor");
}

std::string any_extension() {
  std::vector<std::string> endings;
  for (const Format& format : formats()) {
    for (const Extension& extension : format.extensions) endings.emplace_back(extension.ending);
  }
  return in_a_series(endings, "or");
}

std::string any_codec_of(const Format& format) {
  std::vector<std::string> names;
  names.reserve(format.codecs.size());
  for (const Codec codec : format.codecs) names.emplace_back(codec_name(codec));
  return in_a_series(names, "or");
}

}  // namespace ndfn::io
