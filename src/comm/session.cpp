#include "lexdrift/comm/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <thread>

#include "comm/handle.hpp"
#include "lexdrift/base/error.hpp"
#include "lexdrift/base/threads.hpp"

namespace lexdrift::comm {
namespace {

// How long a failing rank waits to hear of other ranks' failures.
constexpr double kSecondsToGatherFailures = 1.5;
// How long it then leaves a lower rank to print its message and end the job.
constexpr std::chrono::seconds kTimeToYield{5};

bool launched() {
  return std::ranges::any_of(std::array{"OMPI_COMM_WORLD_SIZE", "PMIX_RANK", "PMI_RANK"},
                             [](const char* name) { return std::getenv(name) != nullptr; });
}

// Without this check, each task of a bare `srun` would take itself for the whole job.
void refuse_tasks_without_mpi() {
  const char* tasks = std::getenv("SLURM_STEP_NUM_TASKS");
  if (tasks != nullptr && std::strtol(tasks, nullptr, 10) > 1) {
    throw UsageError("srun started several tasks without MPI; use srun --mpi=pmix");
  }
}

// Ranks on one host need no network, and Open MPI's search for one takes a quarter of a second.
void skip_network_on_one_host() {
  const char* all = std::getenv("OMPI_COMM_WORLD_SIZE");
  const char* here = std::getenv("OMPI_COMM_WORLD_LOCAL_SIZE");
  if (all != nullptr && here != nullptr && std::string_view(all) == here) {
    setenv("OMPI_MCA_pml", "ob1", 0);
  }
}

MPI_Comm copy_of_world() {
  MPI_Comm copy = MPI_COMM_NULL;
  MPI_Comm_dup(MPI_COMM_WORLD, &copy);
  return copy;
}

void print_failure(std::string_view message) {
  std::fputs(fmt::format("lexdrift: {}\n", message).c_str(), stderr);
  std::fflush(stderr);
}

}  // namespace

Session::Session() : started_(launched()) {
  if (!started_) {
    refuse_tasks_without_mpi();
    return;
  }
  skip_network_on_one_host();
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  world_ = Communicator(std::make_shared<Communicator::Handle>(copy_of_world()));
  failures_ = Communicator(std::make_shared<Communicator::Handle>(copy_of_world()));
}

Session::~Session() {
  world_ = failures_ = Communicator();
  if (started_) MPI_Finalize();
}

std::size_t Session::cores() const {
  const std::vector<int> mine = usable_cores();
  std::map<int, int> users;
  for (const std::vector<int>& cores : world_.on_this_host().all_gather(mine)) {
    for (const int core : cores) ++users[core];
  }
  double total = 1e-6;  // so that three thirds make one
  for (const int core : mine) total += 1.0 / users[core];
  return std::max<std::size_t>(1, static_cast<std::size_t>(total));
}

// Each failing rank tells all higher ranks, so the lowest of them hears nothing, and it prints.
int Session::fail(std::string_view message, int status) const {
  if (world_.size() == 1) {
    print_failure(message);
    return status;
  }
  MPI_Comm comm = failures_.handle_->comm;
  const int rank = static_cast<int>(world_.rank());
  const int size = static_cast<int>(world_.size());
  std::vector<MPI_Request> notices;
  for (int higher = rank + 1; higher < size; ++higher) {
    MPI_Isend(nullptr, 0, MPI_BYTE, higher, 0, comm, &notices.emplace_back());
  }
  MPI_Request everyone = MPI_REQUEST_NULL;
  MPI_Ibarrier(comm, &everyone);
  if (wait_idly(everyone, kSecondsToGatherFailures)) {
    for (int lower = 0; lower < rank; ++lower) {
      MPI_Recv(nullptr, 0, MPI_BYTE, lower, 0, comm, MPI_STATUS_IGNORE);
    }
    MPI_Waitall(static_cast<int>(notices.size()), notices.data(), MPI_STATUSES_IGNORE);
    if (rank == 0) print_failure(message);
    return status;
  }
  int lower_failed = 0;
  MPI_Iprobe(MPI_ANY_SOURCE, 0, comm, &lower_failed, MPI_STATUS_IGNORE);
  if (lower_failed != 0) std::this_thread::sleep_for(kTimeToYield);
  print_failure(message);
  MPI_Abort(MPI_COMM_WORLD, status);
  return status;
}

}  // namespace lexdrift::comm
