// Results in an HDF5 file: a new file, or a transaction on the one that is there.
#include <unistd.h>

#include <deque>

#include "io/hdf5/in_place/repair.hpp"
#include "io/hdf5/in_place/transaction.hpp"
#include "io/hdf5/write/new_dataset.hpp"
#include "io/hdf5/write/spent.hpp"
#include "io/hdf5/write/survey.hpp"
#include "io/output_file.hpp"
#include "io/publish/new_file.hpp"

namespace ndfn::io {
namespace {

class Hdf5Output final : public OutputFile {
 public:
  Hdf5Output(std::span<const Destination> destinations, const OutputOptions& options)
      : path_(final_path(destinations[0].path)), options_(options) {
    for (const Destination& destination : destinations) names_.push_back(destination.name.value());
    const bool is_hdf5 = exists_as(path_, Format::hdf5, options);
    if (is_hdf5 || (options.overwrite && access(path_.c_str(), F_OK) == 0)) lock_.emplace(path_);
    if (!lock_ || lock_->file()->size() == 0) return;
    hdf5::recover_before_writing(path_, *lock_);
    survey_ = hdf5::survey(path_, names_);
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
      hdf5::remove_orphaned_journal(path_);
      new_file_.emplace(path_, options_.for_new_file(lock_.has_value()));
      if (survey_.has_other) new_file_->file()->copy_from(*lock_.value().file());
    }
    const hdf5::Lock library;
    const hdf5::OverlaidFile& file =
        file_.emplace(transaction_ ? transaction_->overlay() : Overlay(new_file_.value().file()));
    if (survey_.has_other) spent_ = hdf5::unlink_all(file, survey_.spent);
    hdf5::GridWriter grids(file, names_, survey_.spent);
    std::vector<std::unique_ptr<Sink>> sinks;
    for (const Result& result : results)
      sinks.push_back(datasets_.emplace_back(file, result, grids).sink());
    return sinks;
  }

  void prepare() override {
    hdf5::OverlaidFile& file = file_.value();
    {
      const hdf5::Lock library;
      for (hdf5::NewDataset& dataset : datasets_) dataset.free_name();
      for (hdf5::NewDataset& dataset : datasets_) dataset.link();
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
  hdf5::Survey survey_;
  // Each of these must outlive the later ones.
  std::optional<WriteLock> lock_;
  std::optional<hdf5::Transaction> transaction_;
  std::optional<NewFile> new_file_;
  std::optional<hdf5::OverlaidFile> file_;
  std::vector<hdf5::Handle> spent_;
  std::deque<hdf5::NewDataset> datasets_;
};

}  // namespace

OutputFilePtr hdf5_output(std::span<const Destination> destinations, const OutputOptions& options) {
  return std::make_unique<Hdf5Output>(destinations, options);
}

}  // namespace ndfn::io
