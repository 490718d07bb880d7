#include "engine/ranks/ranks.hpp"

#include <fmt/core.h>

#include <optional>

#include "ndfn/error.hpp"

namespace ndfn::engine {

// It is no Error, so that it passes whatever handles those, up to the together() at its depth.
struct Team::Failure {
  int depth;
  Error error;
};

std::vector<Unpacker> Team::exchange_status(const Failure* failure, const Parcel& mine) {
  Parcel status;
  status.put(failure != nullptr ? failure->depth : 0);
  status.put_text(mine.bytes());
  status.put_text(failure != nullptr ? failure->error.message() : "");
  status.put_text(failure != nullptr ? failure->error.excerpt() : "");
  std::vector<Unpacker> parcels;
  std::optional<Failure> outermost;
  for (std::string& bytes : all_gather(status.bytes())) {
    Unpacker theirs(std::move(bytes));
    const auto depth = theirs.take<int>();
    parcels.push_back(theirs.take_parcel());
    const std::string message(theirs.take_text());
    if (depth > 0 && (!outermost || depth < outermost->depth)) {
      const std::string who =
          parcels.size() == 1 ? "" : fmt::format("rank {}: ", parcels.size() - 1);
      outermost = {depth, Error(who + message, theirs.take_text())};
    }
  }
  if (outermost) throw Failure(*outermost);
  return parcels;
}

std::vector<Unpacker> Team::exchange(const Parcel& mine) {
  return exchange_status(nullptr, mine);
}

void Team::together(const std::function<void()>& action) {
  const int depth = ++depth_;
  try {
    std::optional<Failure> failure;
    try {
      action();
    } catch (const Error& error) {
      failure = {depth, error};
    } catch (const std::bad_alloc&) {
      failure = {depth, Error("out of memory")};
    } catch (const std::exception& error) {
      failure = {depth, Error(error.what())};
    }
    exchange_status(failure ? &*failure : nullptr, {});
    --depth_;
  } catch (const Failure& failure) {
    --depth_;
    if (failure.depth < depth) throw;
    throw Error(failure.error);
  }
}

// The leader receives all, even after a failure, since the senders wait.
void Team::gather(const Parcel& mine, const std::function<void(Unpacker&)>& take) {
  if (!leads()) return send_to_leader(mine.bytes());
  std::exception_ptr failure;
  for (std::size_t member = 1; member < size_; ++member) {
    Unpacker theirs(receive_from(member));
    try {
      if (!failure) take(theirs);
    } catch (...) {
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace ndfn::engine
