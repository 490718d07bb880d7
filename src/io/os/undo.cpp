#include "io/os/undo.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <atomic>

#include "io/os/folder.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {

// A signal handler cannot take a lock, so each slot passes through atomic states.
struct UndoSlot {
  enum State { free, filling, armed, held, undoing };

  std::atomic<State> state = free;
  const char* path = nullptr;
  int descriptor = -1;
  const Claim* claim = nullptr;

  bool move(State from, State to) { return state.compare_exchange_strong(from, to); }

  // If a handler on another thread has the slot, the process is about to end.
  void leave_armed(State to) {
    while (!move(armed, to)) pause();
  }
};

namespace {

std::array<UndoSlot, most_undos> undo_slots;

std::atomic<bool> signals_are_deferred = false;
std::atomic<int> last_signal = 0;

void carry_out(const UndoSlot& slot) {
  if (slot.descriptor >= 0) {
    // Other threads still write through the descriptor, so it is first pointed elsewhere.
    const int file = dup(slot.descriptor);
    dup2(open("/dev/null", O_WRONLY), slot.descriptor);
    if (!slot.claim->give_back(file)) return;
  }
  remove_whole(slot.path);
}

}  // namespace

Undo::Undo(std::string path_to_remove, int descriptor, const Claim* claim)
    : path_(std::move(path_to_remove)) {
  for (UndoSlot& slot : undo_slots) {
    if (!slot.move(UndoSlot::free, UndoSlot::filling)) continue;
    slot.path = path_.c_str();
    slot.descriptor = descriptor;
    slot.claim = claim;
    slot.state = UndoSlot::armed;
    slot_ = &slot;
    return;
  }
  throw Error("too many files are being written at once");
}

Undo::~Undo() {
  if (!holding_) {
    slot_->leave_armed(UndoSlot::free);
    return;
  }
  slot_->state = UndoSlot::free;
  pthread_sigmask(SIG_SETMASK, &previous_mask_, nullptr);
}

Undo::Pause::~Pause() {
  if (was_holding_) return;
  undo_.holding_ = false;
  undo_.slot_->state = UndoSlot::armed;
  pthread_sigmask(SIG_SETMASK, &undo_.previous_mask_, nullptr);
}

void Undo::hold_signals() {
  if (holding_) return;
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &previous_mask_);
  holding_ = true;
  slot_->leave_armed(UndoSlot::held);
}

void undo_unfinished() {
  for (UndoSlot& slot : undo_slots) {
    while (!slot.move(UndoSlot::armed, UndoSlot::undoing)) {
      if (slot.state != UndoSlot::held) break;
      poll(nullptr, 0, 1);
    }
    if (slot.state == UndoSlot::undoing) carry_out(slot);
  }
}

DeferredSignals::DeferredSignals() {
  signals_are_deferred = true;
}

DeferredSignals::~DeferredSignals() {
  signals_are_deferred = false;
  if (last_signal != 0) std::raise(last_signal);
}

// In this order, so that a signal is not lost while the destructor runs.
bool DeferredSignals::defer(int signal) {
  last_signal = signal;
  if (signals_are_deferred) return true;
  last_signal = 0;
  return false;
}

int DeferredSignals::pending() {
  return last_signal;
}

}  // namespace ndfn::io
