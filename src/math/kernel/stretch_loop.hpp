// The block loop of a stretch, for one instruction set.
#pragma once

#include "math/kernel/instantiate.hpp"
#include "math/kernel/stretch_machine.hpp"

namespace ndfn::math::NDFN_ISA {

// The places, for as many elements as the accumulator holds. A float64 input is read where it lies.
class StretchMemory {
 public:
  static constexpr std::size_t parts = 2;
  static constexpr std::size_t width = parts * Simd::width;
  static_assert(block_padding % width == 0);

  NDFN_LANE StretchMemory(const Stretch& stretch, const BlockInput* inputs,
                          const BlockOutput* outputs)
      : inputs_(inputs), outputs_(outputs) {
    for (std::size_t place = 0; place < Stretch::max_places; ++place) starts_[place] = own_[place];
    for (Place place = 0; place < stretch.input_count; ++place) {
      if (inputs[place].format == Format::repeated) {
        convert(place);
      } else {
        varying_[varying_count_++] = place;
      }
    }
  }

  NDFN_LANE void move_to(std::size_t first) {
    first_ = first;
    for (std::size_t i = 0; i < varying_count_; ++i) {
      const Place place = varying_[i];
      if (inputs_[place].format == Format::float64) {
        starts_[place] = static_cast<const double*>(inputs_[place].data) + first;
      } else {
        convert(place);
      }
    }
  }

  [[nodiscard]] NDFN_LANE Simd load(Place place, std::size_t part) const {
    return Simd::load(starts_[place] + part * Simd::width);
  }
  [[nodiscard]] NDFN_LANE Simd number(Place place) const { return own_[place][0]; }
  NDFN_LANE void set_aside(Place place, std::size_t part, Simd value) {
    value.store(own_[place] + part * Simd::width);
  }
  NDFN_LANE void put_out(std::size_t output, std::size_t part, Simd value) const {
    store(value, outputs_[output], first_ + part * Simd::width);
  }

 private:
  NDFN_LANE void convert(Place place) {
    for (std::size_t part = 0; part < parts; ++part)
      set_aside(place, part, NDFN_ISA::load(inputs_[place], first_ + part * Simd::width));
  }

  alignas(64) double own_[Stretch::max_places][width];
  const double* starts_[Stretch::max_places];
  const BlockInput* inputs_;
  const BlockOutput* outputs_;
  std::size_t first_ = 0;
  std::size_t varying_count_ = 0;
  Place varying_[Stretch::max_inputs];
};

template <class... Operations>
void stretch_block(const Stretch& stretch, const BlockInput* inputs, const BlockOutput* outputs,
                   std::size_t count) {
  StretchMemory memory(stretch, inputs, outputs);
  for (std::size_t first = 0; first < count; first += StretchMemory::width) {
    memory.move_to(first);
    StretchMachine<Simd, StretchMemory, std::make_index_sequence<StretchMemory::parts>,
                   Operations...>::run(stretch, memory);
  }
}

template <class... Operations>
struct LoopOfStretches<StretchKernel<Operations...>> {
  static constexpr CompiledKernel::Stretches* loop = &stretch_block<Operations...>;
};

}  // namespace ndfn::math::NDFN_ISA
