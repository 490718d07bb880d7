#include "io/text/text_input.hpp"

#include <utility>

#include <isa-l/igzip_lib.h>

#include "ndfn/error.hpp"

namespace ndfn::io::text {

TextInput::TextInput(const InputFile& input) : file_(input.file), stored_(input.taken) {
  if (file_->is_regular()) offset_ = file_->position();
  stored_ += read_stored(2);
  if (!stored_.starts_with("\x1f\x8b")) return;
  inflater_ = std::make_unique<inflate_state>();
  isal_inflate_init(inflater_.get());
  inflater_->crc_flag = ISAL_GZIP;
  inflater_->next_in = reinterpret_cast<std::uint8_t*>(stored_.data());
  inflater_->avail_in = static_cast<std::uint32_t>(stored_.size());
}

TextInput::~TextInput() = default;

std::string TextInput::read_stored(std::size_t count) {
  std::string bytes = offset_ ? file_->read_text_at(*offset_, count) : file_->read_text(count);
  if (offset_) *offset_ += std::ssize(bytes);
  return bytes;
}

// A file may have several members, as bgzip and ndfn write them.
std::size_t TextInput::inflate(std::span<char> to) {
  inflate_state& state = *inflater_;
  std::size_t done = 0;
  while (done < to.size()) {
    bool is_at_end = false;
    if (state.avail_in < 512) {
      const std::string more = read_stored(256 << 10);
      is_at_end = more.empty();
      stored_ = stored_.substr(stored_.size() - state.avail_in) + more;
      state.next_in = reinterpret_cast<std::uint8_t*>(stored_.data());
      state.avail_in = static_cast<std::uint32_t>(stored_.size());
    }
    if (state.block_state == ISAL_BLOCK_FINISH) {
      if (state.avail_in == 0) break;
      isal_inflate_reset(&state);
      state.crc_flag = ISAL_GZIP;
    }
    state.next_out = reinterpret_cast<std::uint8_t*>(&to[done]);
    state.avail_out = static_cast<std::uint32_t>(to.size() - done);
    if (isal_inflate(&state) < 0) throw Error("its gzip data is invalid, or fails its checksum");
    const std::size_t before = std::exchange(done, to.size() - state.avail_out);
    if (is_at_end && done == before && state.block_state != ISAL_BLOCK_FINISH)
      throw Error("its gzip data is cut short");
  }
  return done;
}

bool TextInput::append_to(std::string& text, std::size_t count) {
  const std::size_t before = text.size();
  if (inflater_) {
    text.resize(before + count);
    text.resize(before + inflate({&text[before], count}));
  } else {
    text.append(std::exchange(stored_, {})).append(read_stored(count));
  }
  return text.size() > before;
}

}  // namespace ndfn::io::text
