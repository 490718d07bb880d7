// Functions of libraries that few runs need, which would slow every start if they were linked.
#pragma once

namespace ndfn {

// Loads the library if need be, and keeps it. Throws if either is not found.
void* symbol_in(const char* library, const char* name);

}  // namespace ndfn

// A function that the library's header declares.
#define NDFN_ON_DEMAND(library, function)                              \
  ([] {                                                                \
    static void* const symbol = ::ndfn::symbol_in(library, #function); \
    return reinterpret_cast<decltype(&(function))>(symbol);            \
  }())
