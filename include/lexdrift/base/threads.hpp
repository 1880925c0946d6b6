#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace lexdrift {

// The numbers of the cores that this process may run on.
std::vector<int> usable_cores();

// A half-open range.
struct Range {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::uint64_t size() const { return end - begin; }
};

// Part `part` of [0, size) cut into `parts` nearly equal ranges.
inline Range share(std::uint64_t size, std::uint64_t part, std::uint64_t parts) {
  const auto cut = [&](std::uint64_t i) {
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(size) * i / parts);
  };
  return {cut(part), cut(part + 1)};
}

// A fixed team of threads. The calling thread is thread 0, so only it talks to MPI.
class Threads {
 public:
  explicit Threads(std::size_t count);
  Threads(const Threads&) = delete;
  Threads& operator=(const Threads&) = delete;
  ~Threads();

  std::size_t size() const { return helpers_.size() + 1; }

  // Calls `task(thread)` on every thread and waits for all. Rethrows the first exception.
  void run(const std::function<void(std::size_t thread)>& task);

  // Calls `task(item, thread)` for each item in [0, items), in rising order, on whichever thread
  // is free. No item starts after an exception.
  void for_each(std::size_t items,
                const std::function<void(std::size_t item, std::size_t thread)>& task);

 private:
  void serve(std::size_t thread);
  void attempt(std::size_t thread);
  void dismiss();

  std::mutex mutex_;
  std::condition_variable started_;
  std::condition_variable finished_;
  const std::function<void(std::size_t)>* task_ = nullptr;  // null tells the helpers to leave
  std::uint64_t generation_ = 0;
  std::size_t busy_ = 0;
  std::exception_ptr failure_;
  std::vector<std::thread> helpers_;
};

}  // namespace lexdrift
