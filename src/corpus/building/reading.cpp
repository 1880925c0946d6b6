#include "corpus/building/reading.hpp"

#include <fmt/core.h>

#include <atomic>
#include <exception>
#include <limits>
#include <map>

#include "corpus/building/worker.hpp"
#include "corpus/cache/packing.hpp"
#include "lexdrift/base/stop.hpp"

namespace lexdrift::corpus {
namespace {

// Of several faults, the earliest in the input is reported, whichever thread was quicker.
class FirstFault {
 public:
  bool before(std::size_t task) const { return task_.load() <= task; }

  // False if the work threw, which leaves its worker of no further use.
  bool attempt(std::size_t task, const Team::Work& work) {
    try {
      work();
      return true;
    } catch (const Error&) {
      const std::lock_guard lock(mutex_);
      if (task < task_) {
        task_ = task;
        fault_ = std::current_exception();
      }
      return false;
    }
  }

  void rethrow() const {
    if (fault_) std::rethrow_exception(fault_);
  }

 private:
  std::mutex mutex_;
  std::atomic<std::size_t> task_ = std::numeric_limits<std::size_t>::max();
  std::exception_ptr fault_;
};

class Crew {
 public:
  Crew(const Plan& plan, const Site& site) : plan_(plan), site_(site) {}

  void set_up(std::deque<Spill>& spills) {
    tasks_ = cut_tasks(plan_, site_.team.ranks.size());
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      if (tasks_[i].rank == site_.team.ranks.rank()) mine_.push_back(i);
    }
    for (std::size_t thread = 0; thread < site_.threads.size(); ++thread) {
      spills.emplace_back(site_.folder / fmt::format("spill-{}", site_.worker(thread)));
      workers_.push_back(std::make_unique<Worker>(plan_, spills.back()));
    }
  }

  // A quick first pass, after which each cell knows its line and what encloses it. Collective.
  void outline_cells() {
    std::vector<CellOutline> own(mine_.size());
    site_.team.together([&] {
      site_.threads.for_each(mine_.size(), [&](std::size_t i, std::size_t thread) {
        const Task& task = tasks_[mine_[i]];
        if (task.kind != Task::kCell || stop_requested()) return;
        own[i] = workers_[thread]->outline_cell(task);
      });
    });
    std::vector<std::vector<CellOutline>> all;
    for (const std::string& bytes : site_.team.ranks.all_gather(pack(own))) {
      all.push_back(unpack<std::vector<CellOutline>>(bytes));
    }
    std::vector<std::size_t> taken(all.size());
    CellOutline before;
    for (Task& task : tasks_) {
      if (task.cell == 0) before = {};
      task.first_line = before.lines + 1;
      if (task.rank == site_.team.ranks.rank()) task.prelude = before.text;
      const CellOutline& next = all[task.rank][taken[task.rank]++];
      before = {before.lines + next.lines, workers_[0]->join_outlines(before.text, next.text)};
    }
  }

  void read() {
    std::uint64_t bytes = 0;
    for (const std::size_t number : mine_) {
      const Task& task = tasks_[number];
      if (task.kind == Task::kStream) feeds_[number];
      if (task.kind == Task::kCell) bytes += task.bytes;
      for (std::size_t i = 0; i < task.files && task.kind != Task::kCell; ++i) {
        bytes += plan_.files[task.file + i].bytes;
      }
    }
    // Rank 0 shows its own progress, as that of all.
    Progress progress(site_.team.log, "reading", "bytes", bytes * site_.team.ranks.size());
    std::atomic<std::size_t> next = 0;
    site_.threads.run([&](std::size_t thread) {
      for (std::size_t i = next++; i < mine_.size(); i = next++) {
        if (!run(mine_[i], *workers_[thread], progress)) return;
      }
      // A thread with nothing left joins those that are in a stream.
      for (const auto& [number, feed] : feeds_) {
        if (!run(number, *workers_[thread], progress)) return;
      }
    });
    fault_.rethrow();
  }

  std::vector<Findings> finish() {
    std::vector<Findings> findings(workers_.size());
    site_.threads.run([&](std::size_t thread) {
      const File file(site_.types_file(site_.worker(thread)), File::kWrite);
      file.write(0, workers_[thread]->types().table());
      // A network file system may report a full disk no sooner.
      if (site_.team.ranks.size() > 1) file.sync();
      findings[thread] = workers_[thread]->take_findings();
      workers_[thread].reset();
    });
    return findings;
  }

 private:
  // Whether the worker may go on.
  bool run(std::size_t number, Worker& worker, Progress& progress) {
    const Worker::Watcher watcher = [&](std::uint64_t bytes) {
      progress.advance(bytes * site_.team.ranks.size());
      return !fault_.before(number) && !stop_requested();
    };
    const Task& task = tasks_[number];
    const auto work = [&] {
      if (task.kind == Task::kFiles) worker.read_files(number, task, watcher);
      if (task.kind == Task::kStream) worker.read_stream(number, task, feeds_.at(number), watcher);
      if (task.kind == Task::kCell) worker.read_cell(number, task);
    };
    return watcher(0) && fault_.attempt(number, work) &&
           watcher(task.kind == Task::kCell ? task.bytes : 0);
  }

  const Plan& plan_;
  const Site& site_;
  std::vector<Task> tasks_;
  std::vector<std::size_t> mine_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::map<std::size_t, Feed> feeds_;
  FirstFault fault_;
};

}  // namespace

std::filesystem::path Site::types_file(std::size_t worker) const {
  return folder / fmt::format("types-{}", worker);
}

std::filesystem::path Site::numbers_file(std::size_t worker) const {
  return folder / fmt::format("numbers-{}", worker);
}

void Site::on_leader(const Team::Work& work) const {
  team.together([&] {
    if (team.ranks.leads()) work();
  });
}

void Site::stop_if_asked() const {
  if (team.ranks.any(stop_requested())) throw Stopped();
}

Reading read_input(const Plan& plan, const Site& site) {
  Reading reading;
  Crew crew(plan, site);
  site.team.together([&] { crew.set_up(reading.spills); });
  if (plan.format.sharing == Sharing::kOutlined) crew.outline_cells();
  site.team.together([&] { crew.read(); });
  site.stop_if_asked();
  std::vector<Findings> own;
  site.team.together([&] { own = crew.finish(); });
  for (const std::string& bytes : site.team.ranks.all_gather(pack(own))) {
    for (Findings& findings : unpack<std::vector<Findings>>(bytes)) {
      reading.findings.push_back(std::move(findings));
    }
  }
  return reading;
}

}  // namespace lexdrift::corpus
