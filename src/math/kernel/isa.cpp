#include "math/kernel/isa.hpp"

#include <strings.h>
#include <sys/auxv.h>

#include <array>
#include <cstdlib>
#include <string>

#include "ndfn/error.hpp"

namespace ndfn::math {
namespace {

[[noreturn]] void refuse_build(const std::string& how) {
  throw Error("this ndfn was built " + how + "; `cmake --build build` builds one for every CPU");
}

// The CPU is asked directly, not through Highway's shared library, which slows every start-up.
std::vector<Isa> isas_of_cpu() {
  std::vector<Isa> isas{Isa::baseline};
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
      !__builtin_cpu_supports("bmi2")) {
    return isas;
  }
  isas.push_back(Isa::avx2);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512cd")) {
    isas.push_back(Isa::avx512);
  }
#elif defined(__aarch64__)
  if ((getauxval(AT_HWCAP) & HWCAP_ASIMD) != 0) isas.push_back(Isa::neon);
#endif
  return isas;
}

}  // namespace

std::string_view name_of(Isa isa) {
#if defined(__x86_64__)
  constexpr std::array names{"baseline", "AVX2", "AVX-512"};
#else
  constexpr std::array names{"baseline", "NEON"};
#endif
  return names.at(static_cast<std::size_t>(isa));
}

std::vector<Isa> supported_isas() {
  std::vector<Isa> isas = isas_of_cpu();
  std::erase_if(isas, [](Isa isa) { return !is_built(isa); });
  if (isas.empty()) refuse_build("for another kind of CPU");
  return isas;
}

Isa chosen_isa() {
  const char* wanted = std::getenv("NDFN_SIMD");
  if (wanted == nullptr || *wanted == '\0') return supported_isas().back();
  std::string names;
  for (const Isa isa : isas_of_cpu()) {
    const std::string name(name_of(isa));
    if (strcasecmp(name.c_str(), wanted) == 0) {
      if (!is_built(isa)) refuse_build("without " + name + " kernels");
      return isa;
    }
    names += (names.empty() ? "" : ", ") + name;
  }
  throw Error("NDFN_SIMD is '" + std::string(wanted) + "', but this CPU runs only " + names);
}

}  // namespace ndfn::math
