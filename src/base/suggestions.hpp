// Here because every layer has names that users mistype, and all may use this one.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace ndfn {

// The index of the known name nearest to a mistyped one, if any is near. A long name may be up to
// `most_changes` from it.
std::optional<std::size_t> nearest_spelling(std::string_view typed,
                                            std::span<const std::string_view> known,
                                            std::size_t most_changes = 3);

// "; did you mean 'name'?"
std::string suggestion(std::string_view name);

// That for the nearest spelling, or "".
std::string spelling_hint(std::string_view typed, std::span<const std::string_view> known);

}  // namespace ndfn
