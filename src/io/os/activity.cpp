#include "io/os/activity.hpp"

#include <atomic>

namespace ndfn::io {
namespace {

thread_local std::atomic<const Activity*> current_activity = nullptr;
void (*prepare_thread)() = nullptr;

}  // namespace

Activity::Activity(const Library& library, const char* path)
    : library_(library), path_(path), outer_(current_activity) {
  if (path == nullptr || (*path == '\0' && outer_ != nullptr)) return;
  if (prepare_thread != nullptr) prepare_thread();
  current_activity = this;
}

Activity::~Activity() {
  current_activity = outer_;
}

const Activity* Activity::current() {
  return current_activity;
}

void Activity::prepare_threads_with(void (*prepare)()) {
  prepare_thread = prepare;
}

}  // namespace ndfn::io
