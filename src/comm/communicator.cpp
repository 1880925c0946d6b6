#include "lexdrift/comm/communicator.hpp"

#include <algorithm>
#include <chrono>
#include <limits>
#include <thread>
#include <utility>

#include "comm/handle.hpp"
#include "lexdrift/base/log.hpp"

namespace lexdrift::comm {
namespace {

// MPI counts in int, so long arrays go in pieces.
template <class T, class Call>
void in_pieces(std::span<T> values, const Call& call) {
  constexpr std::size_t kPiece = (std::size_t{1} << 30) / sizeof(T);
  for (std::size_t start = 0; start < values.size(); start += kPiece) {
    call(values.data() + start, static_cast<int>(std::min(kPiece, values.size() - start)));
  }
}

void reduce(std::span<std::uint64_t> values, MPI_Op operation, MPI_Comm comm) {
  in_pieces(values, [&](std::uint64_t* piece, int count) {
    MPI_Allreduce(MPI_IN_PLACE, piece, count, MPI_UINT64_T, operation, comm);
  });
}

}  // namespace

bool wait_idly(MPI_Request& request, double seconds) {
  const Stopwatch clock;
  for (int done = 0;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    if (done != 0 || clock.seconds() > seconds) return done != 0;
  }
}

Communicator::Communicator(std::shared_ptr<Handle> handle) : handle_(std::move(handle)) {
  int rank = 0;
  int size = 1;
  MPI_Comm_rank(handle_->comm, &rank);
  MPI_Comm_size(handle_->comm, &size);
  rank_ = static_cast<std::size_t>(rank);
  size_ = static_cast<std::size_t>(size);
  if (size_ == 1) handle_.reset();
}

Communicator Communicator::split(std::size_t colour) const {
  if (size_ == 1) return {};
  MPI_Comm part = MPI_COMM_NULL;
  MPI_Comm_split(handle_->comm, static_cast<int>(colour), 0, &part);
  return Communicator(std::make_shared<Handle>(part));
}

Communicator Communicator::on_this_host() const {
  if (size_ == 1) return {};
  MPI_Comm part = MPI_COMM_NULL;
  MPI_Comm_split_type(handle_->comm, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &part);
  return Communicator(std::make_shared<Handle>(part));
}

void Communicator::barrier() const {
  if (size_ > 1) MPI_Barrier(handle_->comm);
}

void Communicator::idle_barrier() const {
  if (size_ == 1) return;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibarrier(handle_->comm, &request);
  wait_idly(request, std::numeric_limits<double>::infinity());
}

std::uint64_t Communicator::max(std::uint64_t value) const {
  if (size_ > 1) reduce({&value, 1}, MPI_MAX, handle_->comm);
  return value;
}

std::uint64_t Communicator::sum(std::uint64_t value) const {
  sum(std::span(&value, 1));
  return value;
}

void Communicator::sum(std::span<std::uint64_t> values) const {
  if (size_ > 1) reduce(values, MPI_SUM, handle_->comm);
}

// MPI_Allreduce may add in an order that depends on where the ranks run. Here each rank adds up
// its share of the array in rank order.
void Communicator::sum(std::span<double> values) const {
  if (size_ == 1) return;
  const std::size_t step = (values.size() + size_ - 1) / size_;
  const auto part = [&](std::size_t rank) {
    const std::size_t start = std::min(values.size(), rank * step);
    return values.subspan(start, std::min(step, values.size() - start));
  };
  std::vector<std::vector<double>> parts;
  for (std::size_t r = 0; r < size_; ++r) parts.emplace_back(part(r).begin(), part(r).end());
  parts = exchange(parts);
  for (std::size_t r = 1; r < size_; ++r) {
    std::ranges::transform(parts[0], parts[r], parts[0].begin(), std::plus());
  }
  parts = all_gather(parts[0]);
  for (std::size_t r = 0; r < size_; ++r) std::ranges::copy(parts[r], part(r).begin());
}

void Communicator::broadcast_bytes(std::span<std::byte> bytes, std::size_t root) const {
  if (size_ == 1) return;
  in_pieces(bytes, [&](std::byte* piece, int count) {
    MPI_Bcast(piece, count, MPI_BYTE, static_cast<int>(root), handle_->comm);
  });
}

void Communicator::exchange_bytes(std::span<const std::span<const std::byte>> send,
                                  std::span<const std::span<std::byte>> receive) const {
  std::vector<MPI_Request> requests;
  for (std::size_t step = 1; step < size_; ++step) {
    const std::size_t from = (rank_ + size_ - step) % size_;
    const std::size_t to = (rank_ + step) % size_;
    in_pieces(receive[from], [&](std::byte* piece, int count) {
      MPI_Irecv(piece, count, MPI_BYTE, static_cast<int>(from), 0, handle_->comm,
                &requests.emplace_back());
    });
    in_pieces(send[to], [&](const std::byte* piece, int count) {
      MPI_Isend(piece, count, MPI_BYTE, static_cast<int>(to), 0, handle_->comm,
                &requests.emplace_back());
    });
  }
  std::ranges::copy(send[rank_], receive[rank_].begin());
  if (requests.empty()) return;
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
}

std::vector<std::uint64_t> Communicator::exchange_sizes(
    const std::vector<std::uint64_t>& sizes) const {
  std::vector<std::uint64_t> received = sizes;
  if (size_ > 1) {
    MPI_Alltoall(sizes.data(), 1, MPI_UINT64_T, received.data(), 1, MPI_UINT64_T, handle_->comm);
  }
  return received;
}

int Communicator::fortran_handle() const { return MPI_Comm_c2f(handle_->comm); }

}  // namespace lexdrift::comm
