// Interprets a stretch on lanes.
#pragma once

#include <tuple>
#include <utility>

#include "math/kernel/stretch.hpp"
#include "math/lanes/lanes.hpp"

namespace ndfn::math {

// `Memory` has load(place, part), number(place), set_aside(place, part, value) and
// put_out(output, part, value). Each register has a value of the lane type for each Part.
template <Lanes V, class Memory, class Parts, class... Operations>
class StretchMachine;

template <Lanes V, class Memory, std::size_t... Part, class... Operations>
class StretchMachine<V, Memory, std::index_sequence<Part...>, Operations...> {
 public:
  static NDFN_LANE void run(const Stretch& stretch, Memory& memory) {
    V values[] = {((void)Part, V(0.0))...};
    V held[] = {((void)Part, V(0.0))...};
    const Instruction* const end = stretch.instructions + stretch.length;
    for (const Instruction* next = stretch.instructions; next != end; ++next) {
      if (next->code < Instruction::hold) {
        dispatch({*next, memory, values, held}, std::make_index_sequence<code_count>{});
      } else if (next->code == Instruction::hold) {
        ((held[Part] = values[Part]), ...);
      } else if (next->code == Instruction::set_aside) {
        (memory.set_aside(next->places[0], Part, values[Part]), ...);
      } else {
        (memory.put_out(next->places[0], Part, values[Part]), ...);
      }
    }
  }

 private:
  static constexpr std::size_t code_count = sizeof...(Operations) * Instruction::form_count;
  static_assert(code_count <= Instruction::hold);

  struct State {
    const Instruction& instruction;
    const Memory& memory;
    V* values;
    const V* held;
  };

  // The compiler turns these tests into a table of jumps.
  template <std::size_t... Code>
  static NDFN_LANE void dispatch(State state, std::index_sequence<Code...> /*codes*/) {
    const std::size_t code = state.instruction.code;
    (void)((code == Code && (apply<Code>(state), true)) || ...);
  }

  template <std::size_t Code>
  static NDFN_LANE void apply([[maybe_unused]] State state) {
    constexpr std::size_t number = Code / Instruction::form_count;
    constexpr std::size_t form = Code % Instruction::form_count;
    using Operation = std::tuple_element_t<number, std::tuple<Operations...>>;
    if constexpr (form < Instruction::general_forms ? form <= Operation::arity
                                                    : number < Instruction::arithmetic_operations) {
      constexpr std::make_index_sequence<Operation::arity> arguments;
      ((state.values[Part] = evaluate<Operation, form, Part>(state, arguments)), ...);
    }
  }

  template <class Operation, std::size_t Form, std::size_t OnePart, std::size_t... A>
  static NDFN_LANE V evaluate(State state, std::index_sequence<A...> /*arguments*/) {
    return Operation::evaluate(argument<Instruction::form(Form)[A], A, OnePart>(state)...);
  }

  template <From Source, std::size_t A, std::size_t OnePart>
  static NDFN_LANE V argument(State state) {
    if constexpr (Source == From::accumulator) {
      return state.values[OnePart];
    } else if constexpr (Source == From::held) {
      return state.held[OnePart];
    } else if constexpr (Source == From::number) {
      return state.memory.number(state.instruction.places[A]);
    } else {
      return state.memory.load(state.instruction.places[A], OnePart);
    }
  }
};

}  // namespace ndfn::math
