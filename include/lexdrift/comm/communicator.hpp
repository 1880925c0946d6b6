#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace lexdrift::comm {

// A group of ranks, with the few collectives in use. Sizes are not limited to 2 GiB.
// A group of one rank never calls MPI, so it works without a Session and on any thread.
class Communicator {
 public:
  // This process alone.
  Communicator() = default;

  std::size_t rank() const { return rank_; }
  std::size_t size() const { return size_; }
  bool leads() const { return rank_ == 0; }

  // The ranks that give the same colour, in their present order.
  Communicator split(std::size_t colour) const;
  // The ranks on this rank's host.
  Communicator on_this_host() const;

  void barrier() const;
  // A barrier that sleeps rather than spins, for waits that may last minutes.
  void idle_barrier() const;

  bool any(bool value) const { return max(value ? 1 : 0) != 0; }
  bool all(bool value) const { return !any(!value); }
  std::uint64_t max(std::uint64_t value) const;
  std::uint64_t sum(std::uint64_t value) const;
  // In place. Every rank gets the same bits, on whichever hosts the ranks run.
  void sum(std::span<std::uint64_t> values) const;
  void sum(std::span<double> values) const;

  // `Container` is a std::string, or a std::vector of trivially copyable values.
  template <class Container>
  void broadcast(Container& values, std::size_t root = 0) const {
    std::uint64_t size = values.size();
    broadcast_bytes(std::as_writable_bytes(std::span(&size, 1)), root);
    values.resize(size);
    broadcast_bytes(std::as_writable_bytes(std::span(values)), root);
  }

  // Every rank's values, by rank, on all ranks.
  template <class Container>
  std::vector<Container> all_gather(const Container& mine) const {
    return exchange(std::vector<Container>(size_, mine));
  }

  // Sends outgoing[r] to rank r. Returns what each rank sent here, by rank.
  template <class Container>
  std::vector<Container> exchange(const std::vector<Container>& outgoing) const {
    std::vector<std::uint64_t> sizes;
    std::vector<std::span<const std::byte>> send;
    for (const Container& values : outgoing) {
      sizes.push_back(values.size());
      send.push_back(std::as_bytes(std::span(values)));
    }
    sizes = exchange_sizes(sizes);
    std::vector<Container> incoming(size_);
    std::vector<std::span<std::byte>> receive;
    for (std::size_t r = 0; r < size_; ++r) {
      incoming[r].resize(sizes[r]);
      receive.push_back(std::as_writable_bytes(std::span(incoming[r])));
    }
    exchange_bytes(send, receive);
    return incoming;
  }

  void broadcast_bytes(std::span<std::byte> bytes, std::size_t root) const;
  // Sends send[r] to rank r and fills receive[r] from it. Both sides know the sizes.
  void exchange_bytes(std::span<const std::span<const std::byte>> send,
                      std::span<const std::span<std::byte>> receive) const;

  // For MPI_Comm_f2c, in libraries that speak MPI themselves. Needs size() > 1.
  int fortran_handle() const;

 private:
  friend class Session;
  struct Handle;
  explicit Communicator(std::shared_ptr<Handle> handle);

  std::vector<std::uint64_t> exchange_sizes(const std::vector<std::uint64_t>& sizes) const;

  std::shared_ptr<Handle> handle_;
  std::size_t rank_ = 0;
  std::size_t size_ = 1;
};

}  // namespace lexdrift::comm
