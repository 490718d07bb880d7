// The processes of an MPI run. The root, which is rank 0, alone creates and publishes results.
#pragma once

#include <functional>
#include <vector>

#include "base/message.hpp"

namespace ndfn::engine {

// Only the thread that made it may use it.
class Ranks {
 public:
  Ranks(std::size_t rank, std::size_t size) : rank_(rank), size_(size) {}
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  virtual ~Ranks() = default;

  [[nodiscard]] std::size_t rank() const { return rank_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool is_root() const { return rank_ == 0; }

  // All ranks call these in the same order.

  // If the action throws on any rank, this throws the same ndfn::Error on all. The others learn
  // of it at their next exchange, so none waits for ever. It may be nested.
  void together(const std::function<void()>& action);

  // Within together(): gives each rank's message to all.
  std::vector<MessageReader> exchange(const Message& mine);

  MessageReader from_root(const Message& mine) {
    return std::move(exchange(is_root() ? mine : Message{})[0]);
  }
  template <class T>
  T from_root(const T& mine) {
    Message message;
    message.put(mine);
    return from_root(message).take(mine);
  }

  // Straight after an exchange: the root rank's `take` gets each other rank's message, in turn.
  void gather(const Message& mine, const std::function<void(MessageReader&)>& take);

 protected:
  virtual std::vector<std::string> all_gather(const std::string& mine) = 0;
  virtual void send_to_root(const std::string& bytes) = 0;
  virtual std::string receive_from(std::size_t other) = 0;

 private:
  struct Failure;
  std::vector<MessageReader> exchange_status(const Failure* failure, const Message& mine);

  std::size_t rank_;
  std::size_t size_;
  int depth_ = 0;  // of together()
};

}  // namespace ndfn::engine
