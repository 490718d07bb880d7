#include "base/utf8.hpp"

#include <iconv.h>

#include <algorithm>
#include <string>

namespace ndfn::io {

// Unlike UTF-16, this target is built into glibc and needs no module.
bool is_utf8(std::string_view text) {
  std::wstring converted(text.size(), L'\0');
  char* from = const_cast<char*>(text.data());
  auto* to = reinterpret_cast<char*>(converted.data());
  std::size_t left = text.size();
  std::size_t room = converted.size() * sizeof(wchar_t);
  iconv_t conversion = iconv_open("WCHAR_T", "UTF-8");
  iconv(conversion, &from, &left, &to, &room);
  iconv_close(conversion);
  return left == 0 &&
         std::all_of(converted.begin(), converted.end(), [](wchar_t c) { return c <= 0x10ffff; });
}

}  // namespace ndfn::io
