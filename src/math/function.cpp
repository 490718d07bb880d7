#include "math/function.hpp"

#include <algorithm>

#include "math/families.hpp"

namespace ndfn::math {

std::span<const Family> families() {
  static const std::vector<Family> all{bessel_family(), elementary_family(), information_family()};
  return all;
}

const Function* find_function(std::string_view name) {
  for (const Family& family : families()) {
    for (const Function& function : family.functions) {
      const auto& aliases = function.aliases;
      if (function.name == name || std::count(aliases.begin(), aliases.end(), name) != 0) {
        return &function;
      }
    }
  }
  return nullptr;
}

}  // namespace ndfn::math
