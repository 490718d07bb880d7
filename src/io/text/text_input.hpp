// The bytes of a text, from a file or a pipe, inflated if they are gzipped.
#pragma once

#include "io/format.hpp"

struct inflate_state;

namespace ndfn::io::text {

class TextInput {
 public:
  // A regular file is read from its position, which stays as it is.
  explicit TextInput(const InputFile& input);
  TextInput(const TextInput&) = delete;
  TextInput& operator=(const TextInput&) = delete;
  ~TextInput();

  // Appends up to so many bytes, and returns false if there were none.
  bool append_to(std::string& text, std::size_t count);

 private:
  std::string read_stored(std::size_t count);
  std::size_t inflate(std::span<char> to);

  FilePtr file_;
  std::optional<std::int64_t> offset_;  // in a regular file
  std::string stored_;                  // read, and not yet passed on
  std::unique_ptr<inflate_state> inflater_;
};

}  // namespace ndfn::io::text
