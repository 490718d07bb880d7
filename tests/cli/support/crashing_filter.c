// An HDF5 plugin for the filter 400, which crashes in the way that the variable CRASH names.
#include <stdlib.h>
#include <string.h>

static size_t descend(volatile size_t depth) {
  return depth == 0 ? 0 : descend(depth + 1) + depth;
}

static size_t crash(void) {
  if (strcmp(getenv("CRASH"), "abort") == 0) abort();
  if (strcmp(getenv("CRASH"), "recursion") == 0) return descend(1);
  return *(volatile size_t*)8;
}

// Laid out as H5Z_class2_t.
static const struct {
  int version, id;
  unsigned encodes, decodes;
  const char* name;
  void *can_apply, *set_local;
  size_t (*filter)(void);
} filter = {1, 400, 1, 1, "crash", NULL, NULL, crash};

int H5PLget_plugin_type(void) {
  return 0;
}

const void* H5PLget_plugin_info(void) {
  return &filter;
}
