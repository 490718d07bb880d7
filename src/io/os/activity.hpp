// Which file a thread has a library working on, so that a program can tell the library's crashes on
// a damaged file from its own.
#pragma once

#include <string_view>

namespace ndfn::io {

class Activity {
 public:
  // As in "an HDF5 file".
  struct Library {
    std::string_view article;
    std::string_view name;
  };

  // The path must outlive this. It is empty if it is not known. Within another activity, an empty
  // or null one changes nothing.
  Activity(const Library& library, const char* path);
  Activity(const Activity&) = delete;
  Activity& operator=(const Activity&) = delete;
  ~Activity();

  // This thread's, or null. Safe in a signal handler.
  static const Activity* current();

  // A thread calls the function as it starts an activity. Set it before there are other threads.
  static void prepare_threads_with(void (*prepare)());

  [[nodiscard]] const Library& library() const { return library_; }
  [[nodiscard]] std::string_view path() const { return path_; }

 private:
  Library library_;
  const char* path_;
  const Activity* outer_;
};

}  // namespace ndfn::io
