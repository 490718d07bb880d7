// Works on the pieces of a text on several threads, and keeps their order.
#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>

namespace ndfn::io::text {

// Each thread has a Piece. `take` fills it with the next, or returns false. That and `finish` run
// one at a time and in order. The error that is thrown is that of the first piece which has one.
template <class Piece, class Take, class Work, class Finish>
void in_order(int threads, Take take, Work work, Finish finish) {
  std::mutex taking;
  std::int64_t taken = 0;
  bool has_ended = false;
  std::mutex finishing;
  std::condition_variable turn;
  std::int64_t finished = 0;
  std::exception_ptr failure;
  const auto attempt = [](const auto& action) -> std::exception_ptr {
    try {
      action();
      return nullptr;
    } catch (...) {
      return std::current_exception();
    }
  };
#pragma omp parallel num_threads(threads)
  for (Piece piece;;) {
    std::unique_lock own_take(taking);
    bool has_piece = false;
    std::exception_ptr error = attempt([&] { has_piece = !has_ended && take(piece); });
    has_ended = !has_piece;
    if (!has_piece && !error) break;
    const std::int64_t number = taken++;
    own_take.unlock();

    if (!error) error = attempt([&] { work(piece); });

    std::unique_lock own_turn(finishing);
    turn.wait(own_turn, [&] { return finished == number; });
    if (!failure) failure = error ? error : attempt([&] { finish(piece); });
    ++finished;
    turn.notify_all();
    if (failure) break;
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace ndfn::io::text
