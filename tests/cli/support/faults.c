// Preloaded into ndfn, this counts the calls that change a file, and makes the one numbered
// FAULT_AT go wrong. FAULT is "kill", "signal", "once" (no space), or "full" (no space from then on).
//
// It also imitates other file systems. LACKS lists the calls that fail with the errno LACKS_ERRNO,
// where "tmpfile" is open's O_TMPFILE. With an errno of 0, flock and the locks of
// fcntl succeed and exclude nobody. If
// "local" is listed, the file system passes for NFS.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <sys/vfs.h>
#include <unistd.h>

static atomic_int calls;

static int goes_wrong(int needs_space) {
  const char* fault = getenv("FAULT");
  if (fault == NULL) return 0;
  const int at = atoi(getenv("FAULT_AT"));
  const int call = ++calls;
  if (call < at) return 0;
  if (call == at && strcmp(fault, "kill") == 0) raise(SIGKILL);
  if (call == at && strcmp(fault, "signal") == 0) raise(SIGTERM);
  errno = ENOSPC;
  if (strcmp(fault, "once") == 0) return call == at;
  return strcmp(fault, "full") == 0 && (call == at || needs_space);
}

static int lacks(const char* name) {
  if (getenv("LACKS") == NULL || strstr(getenv("LACKS"), name) == NULL) return 0;
  errno = atoi(getenv("LACKS_ERRNO"));
  return 1;
}

#define REAL(type, name, parameters) ((type(*) parameters)dlsym(RTLD_NEXT, #name))
#define INTERPOSE(type, name, parameters, arguments, counts, needs_space) \
  type name parameters {                                                  \
    if (lacks(#name " ")) return errno == 0 ? 0 : -1;                     \
    if ((counts) && goes_wrong(needs_space)) return -1;                   \
    return REAL(type, name, parameters) arguments;                        \
  }

// clang-format off
INTERPOSE(ssize_t, write, (int f, const void* b, size_t n), (f, b, n), f > 2 && lseek(f, 0, SEEK_CUR) >= 0, 1)
INTERPOSE(ssize_t, pwrite, (int f, const void* b, size_t n, off_t at), (f, b, n, at), 1, 1)
INTERPOSE(int, fallocate, (int f, int mode, off_t at, off_t n), (f, mode, at, n), 1, 1)
INTERPOSE(int, ftruncate, (int f, off_t n), (f, n), 1, 0)
INTERPOSE(int, fsync, (int f), (f), 1, 1)
INTERPOSE(int, mkdir, (const char* path, mode_t mode), (path, mode), 1, 1)
INTERPOSE(int, unlink, (const char* path), (path), 1, 0)
INTERPOSE(int, rename, (const char* a, const char* b), (a, b), 1, 0)
INTERPOSE(int, renameat2, (int f, const char* a, int g, const char* b, unsigned how), (f, a, g, b, how), 1, 0)
INTERPOSE(int, link, (const char* a, const char* b), (a, b), 1, 0)
INTERPOSE(int, linkat, (int f, const char* a, int g, const char* b, int how), (f, a, g, b, how), 1, 0)
INTERPOSE(int, flock, (int f, int how), (f, how), 0, 0)
// clang-format on

int open(const char* path, int flags, ...) {
  const int is_nameless = (flags & O_TMPFILE) == O_TMPFILE;
  if (is_nameless && lacks("tmpfile ")) return -1;
  va_list rest;
  va_start(rest, flags);
  const mode_t mode = is_nameless || (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  return REAL(int, open, (const char*, int, ...))(path, flags, mode);
}

int fcntl(int descriptor, int command, ...) {
  va_list rest;
  va_start(rest, command);
  void* argument = va_arg(rest, void*);
  va_end(rest);
  if (command == F_OFD_SETLK && lacks("flock ")) return errno == 0 ? 0 : -1;
  return REAL(int, fcntl, (int, int, ...))(descriptor, command, argument);
}

int fstatfs(int descriptor, struct statfs* system) {
  const int status = REAL(int, fstatfs, (int, struct statfs*))(descriptor, system);
  if (lacks("local ")) system->f_type = 0x6969;
  return status;
}
