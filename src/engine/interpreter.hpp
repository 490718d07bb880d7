// Runs a program on blocks. One for each thread.
#pragma once

#include "engine/tiles/column.hpp"
#include "formula/program.hpp"

namespace ndfn::engine {

class Interpreter {
 public:
  Interpreter() = default;
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  virtual ~Interpreter() = default;

  // `columns` are those of all the task's inputs.
  virtual void run(std::span<Column> columns, const Block& block) = 0;

  // The same, but the only result goes to `place`. Returns false, having done nothing, if it
  // cannot.
  virtual bool run_into(std::span<Column> /*columns*/, const Block& /*block*/,
                        math::BlockOutput /*place*/) {
    return false;
  }

  // Valid until the next run.
  [[nodiscard]] virtual const double* result(std::size_t index) const = 0;

  [[nodiscard]] virtual std::int64_t careful_count() const = 0;
};

// Whether every step is a total kernel, which takes as long for one value as for another.
bool is_plain_arithmetic(const formula::Program& program, math::Isa isa);

// For the settings' device, and the thread that calls this.
std::unique_ptr<Interpreter> make_interpreter(const formula::Program& program,
                                              const Settings& settings, std::size_t largest_block);

}  // namespace ndfn::engine
