#pragma once

#include "lexdrift/pipeline/job.hpp"
#include "lexdrift/pipeline/setting.hpp"

namespace lexdrift::pipeline {

// Puts a job's options to the text before the folder gives up anything for them, so that a mistyped
// one costs no finished work. All of it is collective.
class Trial {
 public:
  explicit Trial(const Job& job);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial();

  // Throws what would stop the job before it trains. `level` is what the options put out of date;
  // if that is the text, it is read into a cache of the trial's own.
  void run(Affects level) const;
  // Makes such a cache the run's. The record must describe it by then.
  void hand_over_cache() const;

 private:
  const Job& job_;
};

}  // namespace lexdrift::pipeline
