#pragma once

#include <string_view>

namespace ndfn::io {

// As strictly as Python: no surrogates, and nothing past U+10FFFF.
bool is_utf8(std::string_view text);

}  // namespace ndfn::io
