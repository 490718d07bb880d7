// A stretch of cheap operations that runs in one pass, with the running value in registers.
//
// Its instructions are those of a machine with an accumulator. The CPU interprets them for several
// vectors at a time, which makes the dispatch cheap, and a GPU thread for one element. Each
// operation rounds as it does alone, so the bits are the same.
#pragma once

#include <array>
#include <cstdint>

namespace ndfn::math {

// A place holds one of the stretch's inputs, or else a value that it has set aside.
using Place = std::uint8_t;

// Where an instruction finds an argument. Loads and stores bound the speed, so there is a second
// register for a value that waits for the next, and a number is loaded once for all vectors.
enum class From : std::uint8_t { place, accumulator, held, number };

struct Instruction {
  static constexpr std::size_t max_arity = 3;
  static constexpr std::size_t form_count = 9;
  // The first four forms are for any operation, and the others for the first four: + - * /.
  static constexpr std::size_t general_forms = 4;
  static constexpr std::size_t arithmetic_operations = 4;

  // These copy the accumulator.
  static constexpr std::uint8_t hold = 253;       // to the second register
  static constexpr std::uint8_t set_aside = 254;  // to places[0]
  static constexpr std::uint8_t put_out = 255;    // to the output with that number

  using Form = std::array<From, max_arity>;

  static constexpr Form form(std::size_t index) {
    using enum From;
    constexpr std::array<Form, form_count> forms{{{place, place, place},
                                                  {accumulator, place, place},
                                                  {place, accumulator, place},
                                                  {place, place, accumulator},
                                                  {accumulator, number, place},
                                                  {number, accumulator, place},
                                                  {place, number, place},
                                                  {number, place, place},
                                                  {held, accumulator, place}}};
    return forms[index];
  }

  std::uint8_t code;  // an operation's number times form_count, plus a form's
  Place places[max_arity];
};

// Its size is fixed, so that it fits among the arguments of a launch.
struct Stretch {
  static constexpr std::size_t max_steps = 64;
  static constexpr std::size_t max_inputs = 48;
  static constexpr std::size_t max_values = 24;  // that are set aside or put out, at one time
  static constexpr std::size_t max_places = max_inputs + max_values;

  Instruction instructions[3 * max_steps];
  std::uint8_t length;
  std::uint8_t input_count;
};

}  // namespace ndfn::math
