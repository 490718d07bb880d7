// Results in an HDF5 file: a new file, or a transaction on the one that is there.
#include <unistd.h>

#include <deque>

#include "io/hdf5/format.hpp"
#include "io/hdf5/in_place/repair.hpp"
#include "io/hdf5/in_place/transaction.hpp"
#include "io/hdf5/write/new_dataset.hpp"
#include "io/hdf5/write/spent.hpp"
#include "io/hdf5/write/survey.hpp"
#include "io/publish/new_file.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

class FileOutput final : public OutputFile {
 public:
  FileOutput(std::span<const Destination> destinations, const OutputOptions& options)
      : path_(final_path(destinations[0].path)), options_(options) {
    for (const Destination& destination : destinations) names_.push_back(destination.name.value());
    const bool is_hdf5 = exists_as(path_, *destinations[0].format, options);
    if (is_hdf5 || (options.overwrite && access(path_.c_str(), F_OK) == 0)) lock_.emplace(path_);
    if (!lock_ || lock_->file()->size() == 0) return;
    recover_before_writing(path_, *lock_);
    survey_ = survey(path_, names_);
    if (survey_.has_name) require_overwrite(options);
  }

  [[nodiscard]] Model model() const override { return survey_.model; }

  // HDF5 never gives space back, so a file that holds nothing else is better replaced whole. One
  // that records its free space is changed in a copy, since HDF5 1.10 ignores a reservation there.
  std::vector<std::unique_ptr<Sink>> create(std::span<const Result> results) override {
    if (survey_.has_other && !survey_.records_free_space) {
      lock_.value().require_unchanged();
      transaction_.emplace(path_, lock_.value().file(), survey_.user_block, survey_.page_size);
    } else {
      remove_orphaned_journal(path_);
      new_file_.emplace(path_, options_.for_new_file(lock_.has_value()));
      if (survey_.has_other) new_file_->file()->copy_from(*lock_.value().file());
    }
    const Lock library;
    const OverlaidFile& file =
        file_.emplace(transaction_ ? transaction_->overlay() : Overlay(new_file_.value().file()));
    if (survey_.has_other) spent_ = unlink_all(file, survey_.spent);
    GridWriter grids(file, names_, survey_.spent);
    std::vector<std::unique_ptr<Sink>> sinks;
    for (const Result& result : results)
      sinks.push_back(datasets_.emplace_back(file, result, grids).sink());
    return sinks;
  }

  void prepare() override {
    OverlaidFile& file = file_.value();
    {
      const Lock library;
      for (NewDataset& dataset : datasets_) dataset.free_name();
      for (NewDataset& dataset : datasets_) dataset.link();
      spent_.clear();
      file.close();
    }
    if (transaction_) transaction_->prepare(file.overlay());
    if (!new_file_) return;
    write_changes(*new_file_->file(), file.overlay().changes(), &Change::after);
    new_file_->prepare();
  }

  void publish() override {
    if (transaction_) return transaction_->commit();
    if (lock_) lock_->require_unchanged();
    new_file_.value().publish();
  }

 private:
  std::filesystem::path path_;
  OutputOptions options_;
  std::vector<std::string> names_;
  Survey survey_;
  // Each of these must outlive the later ones.
  std::optional<WriteLock> lock_;
  std::optional<Transaction> transaction_;
  std::optional<NewFile> new_file_;
  std::optional<OverlaidFile> file_;
  std::vector<Handle> spent_;
  std::deque<NewDataset> datasets_;
};

}  // namespace

OutputFilePtr create(std::span<const Destination> destinations, const OutputOptions& options) {
  return std::make_unique<FileOutput>(destinations, options);
}

std::string stored_name(std::string typed) {
  const bool names_a_group = typed.ends_with('/');
  std::string name;
  for (const std::filesystem::path& part :
       std::filesystem::path(std::move(typed)).relative_path()) {
    if (!part.empty() && part != ".") name.append("/").append(part.native());
  }
  if (names_a_group || name.empty()) throw Error("the dataset's name is missing after the '/'");
  return name;
}

}  // namespace ndfn::io::hdf5
