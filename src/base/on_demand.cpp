#include "base/on_demand.hpp"

#include <dlfcn.h>

#include <string>

#include "ndfn/error.hpp"

namespace ndfn {

void* symbol_in(const char* library, const char* name) {
  void* const loaded = dlopen(library, RTLD_NOW);
  void* const symbol = loaded != nullptr ? dlsym(loaded, name) : nullptr;
  if (symbol == nullptr) throw Error(std::string("a library is missing: ") + dlerror());
  return symbol;
}

}  // namespace ndfn
