// The options that messages mention. How one is spelled is for the front end to say, so that a
// program which links the library is never told of a flag that it does not have.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace ndfn {

enum class Option {
  attr,
  checksum,
  chunks,
  compress,
  deriv,
  digits,
  dtype,
  each,
  fill,
  from,
  ignore_coords,
  memory,
  order,
  output,
  overwrite,
  pack,
  raw,
  sel,
  skip_existing,
  update,
  upstream,
  where,
  zarr_format,
};

// The enumerator's name, such as "ignore_coords".
std::string_view plain_name_of(Option option);

// A front end that offers all of the options calls this once, before it starts any thread.
void spell_options_with(std::string (*spelling)(Option));

// The front end's spelling, or the plain name if there is none.
std::string spelling_of(Option option);

// Advice that only such a front end's user can follow. Without one it is empty.
std::string where_offered(std::string advice);

}  // namespace ndfn

template <>
struct fmt::formatter<ndfn::Option> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static auto format(ndfn::Option option, format_context& context) {
    return fmt::format_to(context.out(), "{}", ndfn::spelling_of(option));
  }
};
