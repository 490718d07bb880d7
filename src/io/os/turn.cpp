// A folder can be opened only for reading, and so takes only locks that are shared. A run therefore
// sets its own, looks for another's, and steps back for a random time if it finds one.
#include "io/os/turn.hpp"

#include <fcntl.h>
#include <libdeflate.h>

#include <chrono>
#include <random>
#include <thread>
#include <utility>

#include "io/os/undo.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {

Turn::Turn(const std::filesystem::path& path, const std::function<void()>& on_long_wait)
    : folder_(open(path.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  using namespace std::chrono_literals;
  const std::string name = path.filename();
  const auto lock = [&](int command, short kind) {
    struct flock range {};
    range.l_type = kind;
    range.l_start = libdeflate_crc32(0, name.data(), name.size());
    range.l_len = 1;
    return fcntl(folder_.descriptor(), command, &range) == 0 ? range.l_type : F_UNLCK;
  };
  std::chrono::microseconds waited{};
  for (bool has_told = !on_long_wait;;) {
    lock(F_OFD_SETLK, F_RDLCK);
    if (lock(F_OFD_GETLK, F_WRLCK) == F_UNLCK) return;
    lock(F_OFD_SETLK, F_UNLCK);
    if (DeferredSignals::pending() != 0) throw Error("interrupted");
    if (waited > 5s && !std::exchange(has_told, true)) on_long_wait();
    const auto longest = std::min<std::chrono::microseconds>(2ms + waited / 8, 100ms);
    const std::chrono::microseconds pause{std::random_device{}() % longest.count()};
    std::this_thread::sleep_for(pause);
    waited += pause;
  }
}

}  // namespace ndfn::io
