// Which file a thread has HDF5 working on, so that a program can tell HDF5's crashes on a damaged
// file from its own.
#pragma once

namespace ndfn::io::hdf5 {

class Activity {
 public:
  // The path must outlive this. It is empty if it is not known. Within another activity, an empty
  // or null one changes nothing.
  explicit Activity(const char* path);
  Activity(const Activity&) = delete;
  Activity& operator=(const Activity&) = delete;
  ~Activity();

  // This thread's path, or null. Safe in a signal handler.
  static const char* current();

  // A thread calls the function as it starts an activity. Set it before there are other threads.
  static void prepare_threads_with(void (*prepare)());

 private:
  const char* outer_;
};

}  // namespace ndfn::io::hdf5
