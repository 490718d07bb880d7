#include "io/hdf5/activity.hpp"

#include <atomic>

namespace ndfn::io::hdf5 {
namespace {

thread_local std::atomic<const char*> active_path = nullptr;
void (*prepare_thread)() = nullptr;

}  // namespace

Activity::Activity(const char* path) : outer_(active_path) {
  if (path == nullptr || (*path == '\0' && outer_ != nullptr)) return;
  if (prepare_thread != nullptr) prepare_thread();
  active_path = path;
}

Activity::~Activity() {
  active_path = outer_;
}

const char* Activity::current() {
  return active_path;
}

void Activity::prepare_threads_with(void (*prepare)()) {
  prepare_thread = prepare;
}

}  // namespace ndfn::io::hdf5
