// Lets the benchmark time the library on arrays in its own memory, as it times NumPy and SciPy.
#include <cstdio>
#include <ctime>
#include <ndfn/ndfn.hpp>
#include <span>

namespace {

// As scripts/ndfn_dev/probe.py lays it out. A float64 of length 0 stands for one number.
struct Array {
  const char* name;
  char type;  // NumPy's letter: d, f, i or D
  void* data;
  std::int64_t length;
};

template <class T>
ndfn::View<T, ndfn::Access::read_write> view_of(const Array& array) {
  return {static_cast<T*>(array.data), ndfn::Layout::contiguous({array.length}, ndfn::Order::c)};
}

template <class Argument>
Argument argument_of(const Array& array) {
  if (array.type == 'f') return view_of<float>(array);
  if (array.type == 'i') return view_of<std::int32_t>(array);
  if (array.type == 'D') return view_of<std::complex<double>>(array);
  return view_of<double>(array);
}

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

}  // namespace

// The last of the arrays takes the result. Returns the CPU seconds, or -1 after an error.
extern "C" double timed_apply(const char* text, const char* variable, const Array* arrays,
                              std::size_t count, std::int64_t* careful) try {
  std::vector<std::string> names;
  std::vector<ndfn::Input> inputs;
  for (const Array& array : std::span(arrays, count - 1)) {
    names.emplace_back(array.name);
    inputs.push_back(array.length == 0 ? ndfn::Input(*static_cast<double*>(array.data))
                                       : argument_of<ndfn::Input>(array));
  }
  ndfn::Formula formula(text, names);
  if (*variable != '\0') formula = formula.derivative(variable);
  const auto output = argument_of<ndfn::Output>(arrays[count - 1]);
  const double start = thread_seconds();
  *careful = ndfn::apply(formula, inputs, output, {.threads = 1}).careful;
  return thread_seconds() - start;
} catch (const ndfn::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return -1;
}
