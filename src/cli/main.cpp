#include "cli/process.hpp"

int main(int argc, char** argv) {
  return ndfn::cli::run_process(std::vector<std::string>(argv + 1, argv + argc));
}
