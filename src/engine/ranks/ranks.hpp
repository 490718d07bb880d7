// Processes that run one command together. The first leads: it alone creates and publishes results.
#pragma once

#include <functional>
#include <vector>

#include "base/message.hpp"

namespace ndfn::engine {

// Only the thread that made it may use it.
class Team {
 public:
  Team(std::size_t rank, std::size_t size) : rank_(rank), size_(size) {}
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  virtual ~Team() = default;

  [[nodiscard]] std::size_t rank() const { return rank_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool leads() const { return rank_ == 0; }

  // All members call these in the same order.

  // If the action throws on any member, this throws the same ndfn::Error on all. The others learn
  // of it at their next exchange, so none waits for ever. It may be nested.
  void together(const std::function<void()>& action);

  // Within together(): gives each member's parcel to all.
  std::vector<Unpacker> exchange(const Parcel& mine);

  Unpacker from_leader(const Parcel& mine) {
    return std::move(exchange(leads() ? mine : Parcel{})[0]);
  }
  template <class T>
  T from_leader(const T& mine) {
    Parcel parcel;
    parcel.put(mine);
    return from_leader(parcel).take(mine);
  }

  // Straight after an exchange: the leader's `take` gets each other member's parcel, in turn.
  void gather(const Parcel& mine, const std::function<void(Unpacker&)>& take);

 protected:
  virtual std::vector<std::string> all_gather(const std::string& mine) = 0;
  virtual void send_to_leader(const std::string& bytes) = 0;
  virtual std::string receive_from(std::size_t member) = 0;

 private:
  struct Failure;
  std::vector<Unpacker> exchange_status(const Failure* failure, const Parcel& mine);

  std::size_t rank_;
  std::size_t size_;
  int depth_ = 0;  // of together()
};

}  // namespace ndfn::engine
