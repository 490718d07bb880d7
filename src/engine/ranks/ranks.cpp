#include "engine/ranks/ranks.hpp"

#include <fmt/core.h>

#include <optional>

#include "ndfn/error.hpp"

namespace ndfn::engine {

// It is no Error, so that it passes whatever handles those, up to the together() at its depth.
struct Ranks::Failure {
  int depth;
  Error error;
};

std::vector<MessageReader> Ranks::exchange_status(const Failure* failure, const Message& mine) {
  Message status;
  status.put(failure != nullptr ? failure->depth : 0);
  status.put_text(mine.bytes());
  status.put_text(failure != nullptr ? failure->error.message() : "");
  status.put_text(failure != nullptr ? failure->error.excerpt() : "");
  std::vector<MessageReader> messages;
  std::optional<Failure> outermost;
  for (std::string& bytes : all_gather(status.bytes())) {
    MessageReader theirs(std::move(bytes));
    const auto depth = theirs.take<int>();
    messages.push_back(theirs.take_message());
    const std::string cause(theirs.take_text());
    if (depth > 0 && (!outermost || depth < outermost->depth)) {
      const std::string who =
          messages.size() == 1 ? "" : fmt::format("rank {}: ", messages.size() - 1);
      outermost = {depth, Error(who + cause, theirs.take_text())};
    }
  }
  if (outermost) throw Failure(*outermost);
  return messages;
}

std::vector<MessageReader> Ranks::exchange(const Message& mine) {
  return exchange_status(nullptr, mine);
}

void Ranks::together(const std::function<void()>& action) {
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

// The root rank receives all, even after a failure, since the senders wait.
void Ranks::gather(const Message& mine, const std::function<void(MessageReader&)>& take) {
  if (!is_root()) return send_to_root(mine.bytes());
  std::exception_ptr failure;
  for (std::size_t other = 1; other < size_; ++other) {
    MessageReader theirs(receive_from(other));
    try {
      if (!failure) take(theirs);
    } catch (...) {
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace ndfn::engine
