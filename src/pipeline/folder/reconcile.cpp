#include "pipeline/folder/reconcile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "lexdrift/base/error.hpp"
#include "lexdrift/corpus/cache.hpp"
#include "lexdrift/pipeline/options.hpp"
#include "lexdrift/pipeline/together.hpp"
#include "pipeline/folder/differences.hpp"
#include "pipeline/folder/fingerprint.hpp"
#include "pipeline/folder/trial.hpp"
#include "pipeline/prepare_stage.hpp"

namespace lexdrift::pipeline {
namespace {

using Differences = std::vector<Difference>;

struct Input {
  std::vector<corpus::InputFile> files;
  std::vector<InputMark> marks;  // one for each file
};

Input survey_input(const Job& job, const Record& stored) {
  Input input;
  together(job.world, [&] { input.files = files_to_mark(job.options.corpus); });
  if (job.world.any(job.world.max(input.files.size()) != input.files.size())) {
    throw Error("the ranks find different files in --input; put it on a disk that all hosts share");
  }
  input.marks = mark_files(input.files, stored.inputs, job.world, job.threads);
  return input;
}

Affects earliest(const Differences& differences) {
  Affects level = Affects::kNothing;
  for (const Difference& difference : differences) level = std::min(level, difference.affects);
  return level;
}

void append(Differences& differences, const Differences& more) {
  differences.insert(differences.end(), more.begin(), more.end());
}

[[noreturn]] void refuse(const Job& job, const Differences& differences, std::string_view remedy) {
  throw Error(fmt::format("the run in {} was made differently: {}. Nothing was changed. {}",
                          job.folder.root().string(), describe(differences), remedy));
}

void discard_outdated(const Job& job, RunFolder& run, const Differences& differences,
                      const Trial& trial) {
  const Affects level = earliest(differences);
  if (level == Affects::kNothing) return;
  if (job.options.planning && run.would_lose_training(Affects::kText)) {
    refuse(job, differences, "Plan the other run in another --out.");
  }
  const bool trained = run.would_lose_training(level);
  if (trained && !job.options.overwrite) {
    const bool new_input = std::ranges::any_of(differences, [](const Difference& difference) {
      return difference.option == "input" && difference.text.ends_with("added");
    });
    refuse(job, differences,
           fmt::format("Choose another --out, {}or give --overwrite to train anew.",
                       new_input ? "give --add-slices if the new files are new slices, " : ""));
  }
  if (level <= Affects::kMeasures && !job.options.imported &&
      run.would_lose_training(Affects::kText)) {
    trial.run(level);
  }
  if (trained || run.has(level == Affects::kText ? job.folder.cache() : job.folder.measures())) {
    job.log.say(fmt::format("redoing what depends on this: {}", describe(differences)));
  }
  run.discard(level);
}

void bring_up_to_date(const Job& job, RunFolder& run, const Differences& differences,
                      std::vector<InputMark> inputs) {
  const Trial trial(job);
  discard_outdated(job, run, differences, trial);
  run.update(job.options.settings, std::move(inputs));
  trial.hand_over_cache();
}

// A job that goes on from --out alone needs no input, which may be on another machine by now.
void mention_changed_input(const Job& job, const Record& stored) {
  Differences differences;
  try {
    differences = compare_inputs(stored.inputs, survey_input(job, stored).marks);
  } catch (const Error&) {
    return;
  }
  if (differences.empty()) return;
  job.log.say(fmt::format("going on with the text as it was first read, although {}",
                          describe(differences)));
}

bool has_added_slices(const Job& job, const RunFolder& run) {
  return run.has(job.folder.cache()) &&
         std::ranges::any_of(corpus::Cache(job.folder.cache()).slices(), &corpus::Slice::added);
}

void add_slices(const Job& job, RunFolder& run, Differences differences) {
  Input input = survey_input(job, run.record());
  const Addition addition = find_addition(run.record().inputs, input.marks);
  if (!addition.added.empty()) {
    std::erase_if(differences, [](const Difference& each) { return each.option == "order"; });
  }
  append(differences, addition.changed);
  if (earliest(differences) <= Affects::kSlices) {
    refuse(job, differences, "With --add-slices, give only new files and the run's own options.");
  }
  if (job.options.train.regime != train::Regime::kBase || !run.has(job.folder.base_model())) {
    throw Error(fmt::format(
        "--add-slices needs a run of several slices with --regime base whose base is trained, and "
        "{} is none; train all the slices in another --out",
        job.folder.root().string()));
  }
  if (job.options.equal_size) {
    throw Error(
        "--add-slices cannot add to a run with --equal-size, where each slice's size and words "
        "depend on all the others; train all the slices in another --out");
  }
  std::vector<corpus::InputFile> added;
  added.reserve(addition.added.size());
  for (const std::size_t i : addition.added) added.push_back(input.files[i]);
  if (added.empty()) {
    job.log.say("--add-slices: every file of the input is in the run already");
  } else {
    extend_stage(job, added);
  }
  input.marks.insert(input.marks.end(), addition.absent.begin(), addition.absent.end());
  bring_up_to_date(job, run, differences, std::move(input.marks));
}

}  // namespace

void reconcile(const Job& job, RunFolder& run) {
  const Options& options = job.options;
  const Record& stored = run.record();
  Differences differences = compare_settings(stored.settings, options.settings);
  std::vector<InputMark> inputs = stored.inputs;
  if (options.imported) {
    if (!run.has(job.folder.imported())) {
      throw Error(fmt::format("the import into {} did not finish; run lexdrift import again",
                              options.out.string()));
    }
  } else if (stored.imported) {
    differences = {{Affects::kText, "input", "its vectors were imported, and now --input is set"}};
    inputs = survey_input(job, stored).marks;
  } else if (options.add_slices && !options.planning && run.would_lose_training(Affects::kText)) {
    return add_slices(job, run, differences);
  } else if (earliest(differences) == Affects::kModels && has_added_slices(job, run)) {
    // A new base should learn from all the text, as that of a new run would.
    inputs = survey_input(job, stored).marks;
    differences.push_back(
        {Affects::kText, "add-slices", "the vocabulary is older than some slices"});
  } else if (options.input_is_stored && !options.add_slices &&
             earliest(differences) != Affects::kText && run.has(job.folder.cache())) {
    mention_changed_input(job, stored);
  } else {
    inputs = survey_input(job, stored).marks;
    append(differences, compare_inputs(stored.inputs, inputs));
  }
  bring_up_to_date(job, run, differences, std::move(inputs));
}

}  // namespace lexdrift::pipeline
