#include "base/options.hpp"

#include <array>

namespace ndfn {
namespace {

std::string (*front_end_spelling)(Option) = nullptr;

}  // namespace

std::string_view plain_name_of(Option option) {
  constexpr auto names = std::to_array<std::string_view>(
      {"attr", "checksum", "chunks",        "compress", "deriv",    "digits", "dtype",      "each",
       "fill", "from",     "ignore_coords", "memory",   "order",    "output", "overwrite",  "pack",
       "raw",  "sel",      "skip_existing", "update",   "upstream", "where",  "zarr_format"});
  static_assert(names.size() == static_cast<std::size_t>(Option::zarr_format) + 1);
  return names[static_cast<std::size_t>(option)];
}

void spell_options_with(std::string (*spelling)(Option)) {
  front_end_spelling = spelling;
}

std::string spelling_of(Option option) {
  return front_end_spelling != nullptr ? front_end_spelling(option)
                                       : std::string(plain_name_of(option));
}

std::string where_offered(std::string advice) {
  return front_end_spelling != nullptr ? std::move(advice) : std::string();
}

}  // namespace ndfn
