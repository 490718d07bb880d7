// ndfn-mpi: engine::Ranks over MPI_COMM_WORLD. A call of MPI that fails ends the whole job,
// which is MPI's default.
#include <mpi.h>

#include <algorithm>
#include <numeric>

#include "cli/process.hpp"

namespace {

class World final : public ndfn::engine::Ranks {
 public:
  using Ranks::Ranks;

 private:
  // These are small.
  std::vector<std::string> all_gather(const std::string& mine) override {
    const auto length = static_cast<int>(mine.size());
    std::vector<int> lengths(size());
    MPI_Allgather(&length, 1, MPI_INT, lengths.data(), 1, MPI_INT, MPI_COMM_WORLD);
    std::vector<int> starts(size());
    std::exclusive_scan(lengths.begin(), lengths.end(), starts.begin(), 0);
    std::string all(static_cast<std::size_t>(starts.back()) + lengths.back(), '\0');
    MPI_Allgatherv(mine.data(), length, MPI_BYTE, all.data(), lengths.data(), starts.data(),
                   MPI_BYTE, MPI_COMM_WORLD);
    std::vector<std::string> each;
    for (std::size_t other = 0; other < size(); ++other)
      each.push_back(all.substr(starts[other], lengths[other]));
    return each;
  }

  void send_to_root(const std::string& bytes) override {
    const std::uint64_t total = bytes.size();
    MPI_Send(&total, 1, MPI_UINT64_T, 0, 0, MPI_COMM_WORLD);
    in_pieces(total, [&](std::size_t at, int length) {
      MPI_Send(&bytes[at], length, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
    });
  }

  std::string receive_from(std::size_t other) override {
    const auto from = static_cast<int>(other);
    std::uint64_t total = 0;
    MPI_Recv(&total, 1, MPI_UINT64_T, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    std::string bytes = room_for(total);
    in_pieces(total, [&](std::size_t at, int length) {
      MPI_Recv(&bytes[at], length, MPI_BYTE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    });
    return bytes;
  }

  // The sender waits, and so cannot be told of a failure. Ending this process ends the job.
  static std::string room_for(std::size_t bytes) noexcept { return std::string(bytes, '\0'); }

  // MPI counts in ints.
  template <class Move>
  static void in_pieces(std::size_t total, Move move) {
    constexpr std::size_t piece = 1 << 30;
    for (std::size_t at = 0; at < total; at += piece)
      move(at, static_cast<int>(std::min(piece, total - at)));
  }
};

}  // namespace

int main(int argc, char** argv) {
  int threading = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  World world(rank, size);
  const int status =
      ndfn::cli::run_process(std::vector<std::string>(argv + 1, argv + argc), &world);
  MPI_Finalize();
  return status;
}
