// Reads a file's own structures past HDF5, which takes many of them on trust. They are laid out in
// the HDF5 File Format Specification, version 3.
#pragma once

#include <optional>

#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

// Throws "the file is damaged: " and the cause.
[[noreturn]] void throw_damaged(std::string_view cause);

// The bytes of one structure, taken from the front. Going past their end is damage.
class Block {
 public:
  // `what` names the structure in messages, and is a literal.
  Block(std::string bytes, std::string_view what) : bytes_(std::move(bytes)), what_(what) {}

  [[nodiscard]] std::size_t left() const { return bytes_.size() - at_; }
  std::string_view take(std::uint64_t count);
  // Unsigned and little-endian.
  std::uint64_t number(std::size_t width);
  // Throws that the structure is invalid, unless the condition holds.
  void require(bool condition) const;

 private:
  std::string bytes_;
  std::string_view what_;
  std::size_t at_ = 0;
};

// It is valid while HDF5 has the file open.
struct Metadata {
  // Tells the file from others: the Lock's turn, and HDF5's number for it.
  using Serial = std::pair<std::uint64_t, unsigned long>;

  Serial serial;
  int descriptor = -1;
  std::uint64_t base = 0;  // from which addresses count
  std::uint64_t size = 0;  // from there on
  std::size_t address_width = 0;
  std::size_t length_width = 0;

  // Of the file that holds an object or attribute. Nothing unless HDF5 only reads it, as a plain
  // file.
  static std::optional<Metadata> of(hid_t object);

  [[nodiscard]] Block read(std::uint64_t address, std::uint64_t count, std::string_view what) const;
  // Nothing for the undefined address.
  std::optional<std::uint64_t> take_address(Block& block) const;
};

// The descriptor through which HDF5 reads the file that holds an object, if that is a plain file.
// An external link can make it another file than the one opened.
std::optional<int> descriptor_of(hid_t object);

}  // namespace ndfn::io::hdf5
