// What a signal handler must do to take back unfinished output.
#pragma once

#include <csignal>
#include <cstdint>
#include <string>

namespace ndfn::io {

struct UndoSlot;

// How many may live at once.
inline constexpr std::size_t most_undos = 1024;

// Space that a writer has claimed in an existing file.
class Claim {
 public:
  // Returns whether the file is then as it was. Safe in a signal handler.
  [[nodiscard]] virtual bool give_back(int descriptor) const noexcept = 0;

 protected:
  ~Claim() = default;
};

// While it lives, undo_unfinished() removes a file or a folder, after giving back a claim in
// another.
class Undo {
 public:
  explicit Undo(std::string path_to_remove, int descriptor = -1, const Claim* claim = nullptr);
  Undo(const Undo&) = delete;
  Undo& operator=(const Undo&) = delete;
  ~Undo();

  // Ends that, and makes signals wait until this is destroyed, for steps that must not be cut off.
  void hold_signals();

  // Makes signals wait while the claim changes.
  class Pause {
   public:
    explicit Pause(Undo& undo) : undo_(undo), was_holding_(undo.holding_) { undo.hold_signals(); }
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;
    ~Pause();

   private:
    Undo& undo_;
    bool was_holding_;
  };

 private:
  std::string path_;
  UndoSlot* slot_ = nullptr;
  bool holding_ = false;
  sigset_t previous_mask_{};
};

// Safe in a signal handler. The process must end afterwards.
void undo_unfinished();

// For while several threads write files of their own, and a handler could not stop them from
// making more. They look for a signal, and clean up as after an error. It is raised again when this
// is destroyed.
class DeferredSignals {
 public:
  DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals();

  // For a handler, which returns at once if this is true.
  static bool defer(int signal);
  // The signal that waits, or 0.
  static int pending();
};

}  // namespace ndfn::io
