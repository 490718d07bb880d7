// Reading the members of an NPZ file.
#include <fmt/core.h>
#include <zip.h>

#include <map>

#include "io/listing.hpp"
#include "io/npy/header.hpp"
#include "io/npz/format.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::npz {
namespace {

constexpr std::string_view member_suffix = ".npy";

// libzip lets one thread at a time use an archive, so each operand opens its own.
using ArchivePtr = std::shared_ptr<zip_t>;

ArchivePtr open_archive(const std::string& path) {
  int code = 0;
  if (zip_t* archive = zip_open(path.c_str(), ZIP_RDONLY, &code)) return {archive, zip_discard};
#ifdef ZIP_ER_TRUNCATED_ZIP  // Debian 12's libzip does not tell the two apart.
  if (code == ZIP_ER_TRUNCATED_ZIP) code = ZIP_ER_NOZIP;
#endif
  if (code == ZIP_ER_NOZIP)
    throw Error("the NPZ file is cut short or damaged: it has no directory");
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  throw Error("cannot open the NPZ file: " + cause);
}

// By full name. Of two with one name the later counts, as in NumPy.
using Members = std::map<std::string, zip_stat_t>;

Members members_of(zip_t* archive) {
  Members members;
  for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); ++i) {
    zip_stat_t entry;
    if (zip_stat_index(archive, static_cast<zip_uint64_t>(i), 0, &entry) != 0) {
      throw Error(fmt::format("cannot read the NPZ file: {}", zip_strerror(archive)));
    }
    if (!std::string_view(entry.name).ends_with('/')) members[entry.name] = entry;
  }
  return members;
}

class MemberStream final : public Stream {
 public:
  MemberStream(ArchivePtr archive, const zip_stat_t& entry)
      : archive_(std::move(archive)),
        member_(zip_fopen_index(archive_.get(), entry.index, 0), zip_fclose),
        left_(entry.size) {
    if (!member_) throw Error(fmt::format("cannot open it: {}", zip_strerror(archive_.get())));
  }

  void read(std::span<std::byte> bytes) override {
    if (read_up_to(bytes) < bytes.size()) throw Error("the data is cut short");
  }

  std::string read_text(std::size_t count) override {
    std::string text(count, '\0');
    text.resize(read_up_to(std::as_writable_bytes(std::span(text))));
    return text;
  }

  // libzip compares the CRC when a read meets the member's end.
  void verify() override {
    while (!read_text(4096).empty()) {
    }
  }

  // By the archive's directory.
  [[nodiscard]] std::int64_t bytes_left() const { return static_cast<std::int64_t>(left_); }

 private:
  std::size_t read_up_to(std::span<std::byte> bytes) {
    std::size_t done = 0;
    while (done < bytes.size()) {
      const zip_int64_t got = zip_fread(member_.get(), &bytes[done], bytes.size() - done);
      if (got < 0) {
        throw Error(fmt::format("the member is damaged: {}", zip_file_strerror(member_.get())));
      }
      if (got == 0) break;
      done += static_cast<std::size_t>(got);
    }
    left_ -= done;
    return done;
  }

  ArchivePtr archive_;
  std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> member_;
  zip_uint64_t left_;
};

npy::Header read_member_header(MemberStream& stream) {
  npy::Header header = npy::read_header(stream);
  require_whole(header.grid(), stream.bytes_left());
  return header;
}

ArrayInfo describe_member(const ArchivePtr& archive, const zip_stat_t& entry) {
  try {
    MemberStream stream(archive, entry);
    ArrayInfo info = read_member_header(stream).describe();
    if (entry.comp_method == ZIP_CM_DEFLATE) info.filters = {"gzip"};
    return info;
  } catch (const Error& error) {
    return ArrayInfo::unopened(error.what());
  }
}

// A member that is neither named nor formed as NPY is no array, and is left out.
std::vector<ArrayInfo> describe_members(const ArchivePtr& archive, const Members& members) {
  std::vector<ArrayInfo> arrays;
  for (const auto& [name, entry] : members) {
    ArrayInfo info = describe_member(archive, entry);
    const bool suffixed = name.ends_with(member_suffix);
    if (!info.opened && !suffixed) continue;
    const std::string stem = name.substr(0, name.size() - (suffixed ? member_suffix.size() : 0));
    info.name = stem.empty() || members.contains(stem) ? name : stem;
    info.other_name = name;
    arrays.push_back(std::move(info));
  }
  return arrays;
}

}  // namespace

// A zip archive starts with a member, or with the end of its directory if it has none.
bool recognises(const InputFile& input) {
  return input.start.starts_with("PK\3\4") || input.start.starts_with("PK\5\6");
}

OpenArray open(const InputFile& input, const std::optional<std::string>& name,
               const OpenOptions& /*options*/, FieldPath fields) {
  const ArchivePtr archive = open_archive(input.path);
  const Members members = members_of(archive.get());
  const std::string wanted = name ? *name : only_array(describe_members(archive, members), fields);
  const auto member =
      members.find(members.contains(wanted) ? wanted : wanted + std::string(member_suffix));
  if (member == members.end()) {
    const std::vector<ArrayInfo> arrays = describe_members(archive, members);
    throw Error("there is no such array; the file holds " + holdings(arrays) +
                nearest_array(wanted, arrays));
  }
  auto stream = std::make_unique<MemberStream>(archive, member->second);
  const npy::Header header = read_member_header(*stream);
  const Selection selection = select_field(header.type, fields);
  return {.source = stream_source(std::move(stream), header.grid(), selection, header.order),
          .field_ranks = selection.field_ranks};
}

std::vector<ArrayInfo> list(const InputFile& input) {
  const ArchivePtr archive = open_archive(input.path);
  return describe_members(archive, members_of(archive.get()));
}

}  // namespace ndfn::io::npz
