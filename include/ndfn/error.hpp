#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace ndfn {

// The one exception that ndfn throws. Its message is written for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Runs `action`, and puts "context: " before the message of any Error from it.
template <class Action>
auto with_context(std::string_view context, Action action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error(std::string(context) + ": " + error.what());
  }
}

}  // namespace ndfn
