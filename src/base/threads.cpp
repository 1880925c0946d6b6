#include "lexdrift/base/threads.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <atomic>
#include <system_error>
#include <utility>

#include "lexdrift/base/error.hpp"

namespace lexdrift {

// hardware_concurrency() would not notice that a launcher has bound the process.
std::vector<int> usable_cores() {
  cpu_set_t set;
  if (sched_getaffinity(0, sizeof set, &set) != 0) return {0};
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &set)) cores.push_back(core);
  }
  return cores;
}

Threads::Threads(std::size_t count) {
  try {
    for (std::size_t thread = 1; thread < count; ++thread) {
      helpers_.emplace_back([this, thread] { serve(thread); });
    }
  } catch (const std::system_error& error) {
    dismiss();
    throw Error(fmt::format("cannot start {} threads ({}); lower --threads", count, error.what()));
  }
}

Threads::~Threads() { dismiss(); }

void Threads::dismiss() {
  {
    const std::lock_guard lock(mutex_);
    task_ = nullptr;
    ++generation_;
  }
  started_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void Threads::run(const std::function<void(std::size_t)>& task) {
  std::unique_lock lock(mutex_);
  task_ = &task;
  busy_ = helpers_.size();
  ++generation_;
  lock.unlock();
  started_.notify_all();
  attempt(0);
  lock.lock();
  finished_.wait(lock, [this] { return busy_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Threads::for_each(std::size_t items,
                       const std::function<void(std::size_t, std::size_t)>& task) {
  std::atomic<std::size_t> next{0};
  run([&](std::size_t thread) {
    try {
      for (std::size_t item = next++; item < items; item = next++) task(item, thread);
    } catch (...) {
      next = items;
      throw;
    }
  });
}

void Threads::serve(std::size_t thread) {
  std::unique_lock lock(mutex_);
  for (std::uint64_t seen = 0;; ++seen) {
    started_.wait(lock, [&] { return generation_ != seen; });
    if (task_ == nullptr) return;
    lock.unlock();
    attempt(thread);
    lock.lock();
    if (--busy_ == 0) finished_.notify_one();
  }
}

void Threads::attempt(std::size_t thread) {
  try {
    (*task_)(thread);
  } catch (...) {
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
  }
}

}  // namespace lexdrift
