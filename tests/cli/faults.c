// Preloaded into ndfn, this counts the calls that change a file, and makes the one numbered
// FAULT_AT go wrong. FAULT is "kill", "signal", "once" (no space), or "full" (no space from then on).
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <unistd.h>

static atomic_int calls;

static int goes_wrong(int needs_space) {
  const int at = atoi(getenv("FAULT_AT"));
  const char* fault = getenv("FAULT");
  const int call = ++calls;
  if (call < at) return 0;
  if (call == at && strcmp(fault, "kill") == 0) raise(SIGKILL);
  if (call == at && strcmp(fault, "signal") == 0) raise(SIGTERM);
  errno = ENOSPC;
  if (strcmp(fault, "once") == 0) return call == at;
  return strcmp(fault, "full") == 0 && (call == at || needs_space);
}

#define INTERPOSE(type, name, parameters, arguments, counts, needs_space) \
  type name parameters {                                                  \
    if ((counts) && goes_wrong(needs_space)) return -1;                   \
    return ((type(*) parameters)dlsym(RTLD_NEXT, #name))arguments;        \
  }

// clang-format off
INTERPOSE(ssize_t, write, (int f, const void* b, size_t n), (f, b, n), f > 2 && lseek(f, 0, SEEK_CUR) >= 0, 1)
INTERPOSE(ssize_t, pwrite, (int f, const void* b, size_t n, off_t at), (f, b, n, at), 1, 1)
INTERPOSE(int, fallocate, (int f, int mode, off_t at, off_t n), (f, mode, at, n), 1, 1)
INTERPOSE(int, ftruncate, (int f, off_t n), (f, n), 1, 0)
INTERPOSE(int, fsync, (int f), (f), 1, 1)
INTERPOSE(int, unlink, (const char* path), (path), 1, 0)
INTERPOSE(int, rename, (const char* a, const char* b), (a, b), 1, 0)
INTERPOSE(int, renameat2, (int f, const char* a, int g, const char* b, unsigned how), (f, a, g, b, how), 1, 0)
// clang-format on
