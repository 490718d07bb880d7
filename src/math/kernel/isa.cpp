#include "math/kernel/isa.hpp"

#include <strings.h>
#include <sys/auxv.h>

#include <array>
#include <cstdlib>
#include <string>

#include "ndfn/error.hpp"

namespace ndfn::math {

std::string_view name_of(Target target) {
#if defined(__x86_64__)
  constexpr std::array names{"baseline", "AVX2", "AVX-512"};
#else
  constexpr std::array names{"baseline", "NEON"};
#endif
  return names.at(static_cast<std::size_t>(target));
}

// The CPU is asked directly, not through Highway's shared library, which slows every start-up.
std::vector<Target> supported_targets() {
  std::vector<Target> targets{Target::baseline};
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
      !__builtin_cpu_supports("bmi2")) {
    return targets;
  }
  targets.push_back(Target::avx2);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512cd")) {
    targets.push_back(Target::avx512);
  }
#elif defined(__aarch64__)
  if ((getauxval(AT_HWCAP) & HWCAP_ASIMD) != 0) targets.push_back(Target::neon);
#endif
  return targets;
}

Target chosen_target() {
  const auto targets = supported_targets();
  const char* wanted = std::getenv("NDFN_SIMD");
  if (wanted == nullptr || *wanted == '\0') return targets.back();
  std::string names;
  for (const Target target : targets) {
    const std::string name(name_of(target));
    if (strcasecmp(name.c_str(), wanted) == 0) return target;
    names += (names.empty() ? "" : ", ") + name;
  }
  throw Error("NDFN_SIMD is '" + std::string(wanted) + "', but this CPU runs only " + names);
}

}  // namespace ndfn::math
