// A kernel as the rest of the program sees it: loops over blocks, one set an instruction set.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include "math/kernel/block_data.hpp"
#include "math/kernel/isa.hpp"

namespace ndfn::math {

inline constexpr std::size_t max_arity = 4;
using BlockArguments = std::array<BlockInput, max_arity>;

// The loops read and write whole vectors, so every block has room up to a multiple of this. It is
// also the number of elements that one word of a bit mask describes.
inline constexpr std::size_t block_padding = 64;

constexpr std::size_t mask_words(std::size_t count) {
  return (count + block_padding - 1) / block_padding;
}

constexpr std::size_t padded(std::size_t count) {
  return mask_words(count) * block_padding;
}

// Which edges the loops of a kernel's first region and of its f32 region take as well, which spares
// those a pass of their own. NaN arguments are the commonest, and the cheapest to find.
enum class Settling { none, nan, all };

// Mask bits past `count` are unspecified.
struct RegionLoops {
  using Cover = void(const BlockInput* args, std::size_t count, std::uint64_t* covered);
  using Evaluate = void(const BlockInput* args, std::size_t count, bool for_float32,
                        Settling settling, BlockOutput out, std::uint64_t* accepted);
  Cover* cover;
  Evaluate* single;  // or null
  Evaluate* full;
  int sort_by;  // an argument's index, or -1
};

struct Stretch;

// Either regions, or one loop for all elements, or the loop that runs stretches.
struct CompiledKernel {
  using Total = void(const BlockInput* args, std::size_t count, BlockOutput out);
  using F32 = void(const float* const* args, std::size_t count, Settling settling, float* out,
                   std::uint64_t* accepted);
  // Stores the values at the edges and marks them. It leaves the rest of `out` as it is.
  using Settle = void(const BlockInput* args, std::size_t count, BlockOutput out,
                      std::uint64_t* settled);
  using Stretches = void(const Stretch& stretch, const BlockInput* inputs,
                         const BlockOutput* outputs, std::size_t count);
  const RegionLoops* regions = nullptr;
  std::size_t region_count = 0;
  F32* f32 = nullptr;
  Settle* settle = nullptr;
  bool takes_nan = false;  // then Settling::nan does not apply
  Total* total = nullptr;
  Stretches* stretches = nullptr;
};

// Defined in instantiate.hpp, and instantiated by each family's kernels.cpp.
template <class List, Isa T>
CompiledKernel compiled(std::size_t index);

using KernelByIsa = std::array<CompiledKernel (*)(), isa_count>;

// A family's kernels. They need only be declared, so the function table compiles none of them.
template <class... K>
struct KernelList {
  template <class Wanted>
  static constexpr KernelByIsa of() {
    return []<std::size_t... T>(std::index_sequence<T...>) {
      return KernelByIsa{&on_isa<Wanted, static_cast<Isa>(T)>...};
    }
    (std::make_index_sequence<isa_count>{});
  }

  template <class Wanted>
  static constexpr std::optional<std::size_t> position_of() {
    std::size_t index = 0;
    const bool is_listed = ((std::is_same_v<K, Wanted> || (++index, false)) || ...);
    return is_listed ? std::optional(index) : std::nullopt;
  }

 private:
  template <class Wanted, Isa T>
  static CompiledKernel on_isa() {
    constexpr std::optional<std::size_t> index = position_of<Wanted>();
    static_assert(index.has_value(), "the kernel is not in its family's list");
    return compiled<KernelList, T>(index.value_or(0));
  }
};

}  // namespace ndfn::math
