// The steps that make a volume of the cache. Each worker parses its share and spills it with its
// own numbers for the types. Rank 0 then numbers all types, and the pieces are written in place.

#include "lexdrift/corpus/prepare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "corpus/building/index.hpp"
#include "corpus/building/numbering.hpp"
#include "corpus/building/review.hpp"
#include "corpus/building/stream.hpp"
#include "corpus/cache/packing.hpp"
#include "corpus/cache/volume.hpp"
#include "corpus/slicing/slicer.hpp"
#include "corpus/text/unicode.hpp"
#include "lexdrift/base/files.hpp"

namespace lexdrift::corpus {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLeftOutWordsShown = 30;

std::uint64_t signature_of(std::span<const InputFile> files) {
  std::string names;
  for (const InputFile& file : files) names += fmt::format("{}/{}\n", file.name, file.bytes);
  return checksum(names);
}

void make_empty_folder(const fs::path& folder) {
  std::error_code failure;
  remove_all(folder, failure);
  if (!failure) create_directories(folder, failure);
  errno = failure.value();
  if (failure) throw_file_error("write", folder);
}

// What a volume is added to.
struct Earlier {
  const Volume& first;
  const Manifest& last;
};

class VolumeBuilder {
 public:
  VolumeBuilder(const Plan& plan, const Team& team, fs::path folder, const Earlier* earlier)
      : plan_(plan),
        threads_(team.threads),
        site_{team, threads_, std::move(folder)},
        earlier_(earlier) {}

  // Leaves a whole volume in the folder. Collective.
  void build() {
    site_.on_leader([&] { make_empty_folder(site_.folder); });
    {
      const Reading reading = read_input(plan_, site_);
      findings_ = combine(reading.findings);
      review(plan_, findings_, earlier_ != nullptr);
      const std::vector<std::string> slices = describe();
      site_.on_leader([&] { write_tables(); });
      write_stream(site_, reading, slices);
    }
    site_.on_leader([&] {
      for (std::size_t worker = 0; worker < site_.workers(); ++worker) {
        remove(site_.numbers_file(worker));
      }
      unsliced_ = write_index(site_.folder, manifest_);
      for (std::uint8_t table = 0; table < kTables; ++table)
        seal(site_.folder, Table{table}, manifest_);
    });
    std::string bytes = pack(manifest_);
    site_.team.ranks.broadcast(bytes);
    manifest_ = unpack<Manifest>(bytes);
    words_ = site_.team.ranks.max(words_);
    write_counts(site_, manifest_, words_);
    site_.on_leader([&] {
      seal(site_.folder, kCounts, manifest_);
      write_manifest(site_.folder, manifest_);
    });
  }

  // On rank 0.
  void check_slices(const SliceCheck& check) const {
    const MappedFile counts(site_.folder / kTableNames[kCounts]);
    std::vector<CountedSlice> slices;
    for (const StoredSlice& slice : manifest_.slices) {
      slices.push_back(
          {{slice.name, slice.tokens, slice.documents, true},
           values_of<std::uint64_t>(counts.bytes()).subspan(slices.size() * words_, words_)});
    }
    check(slices);
  }

  void report(double seconds) const {
    Log& log = site_.team.log;
    const auto count = [](std::uint64_t n, std::string_view noun) {
      return fmt::format("{} {}{}", format_count(static_cast<double>(n)), noun, n == 1 ? "" : "s");
    };
    log.say(fmt::format("read {} in {} from {} ({}, by {}) in {}: {}, {}",
                        count(manifest_.tokens, "token"), count(manifest_.documents, "document"),
                        count(plan_.files.size(), "file"), manifest_.format, manifest_.unit,
                        format_duration(seconds), count(manifest_.slices.size(), "slice"),
                        count(words_, "word")));
    const Coverage& coverage = findings_.coverage;
    if (manifest_.unit != unit_name(Unit::kWord) && coverage.lemmas < coverage.tokens) {
      log.say(fmt::format("the word form stands in for the lemma of {}",
                          count(coverage.tokens - coverage.lemmas, "token")));
    }
    if (unsliced_.documents > 0) {
      log.say(fmt::format("no usable {} in {} with {}, which {}: {}", plan_.options.slice_by,
                          count(unsliced_.documents, "document"), count(unsliced_.tokens, "token"),
                          earlier_ != nullptr ? "are left out" : "count towards the base only",
                          list_some(findings_.unusable, kExamples)));
    }
    if (!findings_.unjoined.empty()) {
      log.say(fmt::format("the --metadata table has no row for some documents, such as {}",
                          list_some(findings_.unjoined, kExamples)));
    }
    report_unmet_conditions();
    if (!left_out_.empty()) {
      log.say(fmt::format("left out {} that the stored vocabulary lacks, with their counts: {}",
                          count(left_out_.size(), "new word"),
                          list_some(left_out_, kLeftOutWordsShown)));
    }
  }

 private:
  // No error, since one config may serve several corpora.
  void report_unmet_conditions() const {
    for (const Rules::Condition& condition : plan_.rules.conditions) {
      for (const auto* values : {&condition.allowed, &condition.refused}) {
        for (const std::string& value : *values) {
          const std::string name = plan_.rules.describe(condition, value);
          if (std::ranges::binary_search(findings_.met, name)) continue;
          site_.team.log.say(fmt::format("no document has {}, which --where names", name));
        }
      }
    }
  }

  // Starts the manifest, and returns this volume's slices in order.
  std::vector<std::string> describe() {
    std::vector<std::string> names = findings_.slices;
    const bool lemmas = findings_.coverage.lemmas > 0;
    manifest_.unit = unit_name(lemmas ? plan_.unit : Unit::kWord);
    manifest_.format = plan_.format.name;
    manifest_.lowercase = plan_.options.lowercase;
    manifest_.signature = signature_of(plan_.files);
    if (earlier_ != nullptr) {
      check_addition();
      names.insert(names.end(), earlier_->last.order.begin(), earlier_->last.order.end());
    }
    const Rules::Order order = plan_.rules.put_in_order(names);
    manifest_.order = order.names;
    manifest_.ordered = order.ordered;
    std::vector<std::string> own;
    for (const std::string& name : order.names) {
      if (!std::ranges::binary_search(findings_.slices, name)) continue;
      manifest_.slices.push_back({own.emplace_back(name)});
    }
    return own;
  }

  void check_addition() const {
    for (const std::string& name : earlier_->last.order) {
      if (!std::ranges::binary_search(findings_.slices, name)) continue;
      throw Error(fmt::format(
          "the new files have text for the slice {}, which is trained already, and --add-slices "
          "adds only whole new slices; leave that text out, or start a run with another --out",
          name));
    }
    if (manifest_.unit != earlier_->last.unit) {
      throw Error(fmt::format(
          "the run counts by {}, but the new files give only the unit {}; annotate them like the "
          "others, or start a run with another --out",
          earlier_->last.unit, manifest_.unit));
    }
  }

  void write_tables() {
    Tally types;
    std::vector<std::vector<TypeId>> numbers(site_.workers());
    for (std::size_t worker = 0; worker < numbers.size(); ++worker) {
      const MappedFile file(site_.types_file(worker));
      const StringTable own(file.bytes());
      for (std::size_t i = 0; i < own.size(); ++i) {
        if (i + Tally::kAhead < own.size()) types.prefetch(own[i + Tally::kAhead]);
        numbers[worker].push_back(types.add(own[i], own.values()[i]));
      }
    }
    std::optional<StringTable> stored;
    if (earlier_ != nullptr) stored.emplace(earlier_->first.table(kVocabulary));
    const Numbering numbering(types, plan_.options.min_count, stored ? &*stored : nullptr);
    words_ = stored ? stored->size() : numbering.vocabulary.size();
    if (stored) note_left_out(numbering.rare_words);

    for (std::size_t worker = 0; worker < numbers.size(); ++worker) {
      for (TypeId& number : numbers[worker]) number = numbering.type_of[number];
      remove(site_.types_file(worker));
      const File file(site_.numbers_file(worker), File::kWrite);
      file.write(0, bytes_of(numbers[worker]));
      if (site_.team.ranks.size() > 1) file.sync();
    }
    const auto write = [&](Table table, std::string_view bytes) {
      const File file(site_.folder / kTableNames[table], File::kWrite);
      file.write(0, bytes);
      file.sync();
    };
    write(kTypeWords, bytes_of(numbering.type_words));
    write(kForms, numbering.forms.table());
    write(kVocabulary, numbering.vocabulary.table());
    write(kRareWords, numbering.rare_words.table());
    // The ranks fill these later.
    for (const Table table : {kStream, kBlocks, kParts, kNames, kCounts}) write(table, {});
  }

  // The words that the new text alone would have brought into the vocabulary.
  void note_left_out(const StringList& rare) {
    for (std::size_t i = 0; i < rare.size() && rare.values()[i] >= plan_.options.min_count; ++i) {
      left_out_.push_back(fmt::format("{} ({})", abridge(rare[i]), rare.values()[i]));
    }
  }

  const Plan& plan_;
  Threads threads_;
  Site site_;
  const Earlier* earlier_;
  Findings findings_;
  Manifest manifest_;
  std::uint64_t words_ = 0;
  Unsliced unsliced_;
  std::vector<std::string> left_out_;
};

// Runs `fill`, which writes the partial form of `folder`, and publishes it. Collective.
void make_whole(const fs::path& folder, const Team& team, const Team::Work& fill) {
  try {
    fill();
  } catch (const Error&) {
    // So that a full disk has its room back.
    std::error_code ignored;
    if (team.ranks.leads()) remove_all(partial_name(folder), ignored);
    throw;
  }
  team.together([&] {
    if (team.ranks.leads()) publish(folder);
  });
}

}  // namespace

void build_cache(const Options& options, const fs::path& folder, const Team& team) {
  if (team.ranks.any(team.ranks.leads() && exists(folder))) return;
  const Stopwatch clock;
  std::vector<InputFile> files;
  std::optional<Plan> plan;
  team.together([&] {
    check_options(options);
    files = list_input(options);
    plan.emplace(options, files);
  });
  VolumeBuilder builder(*plan, team, partial_name(folder) / "0", nullptr);
  make_whole(folder, team, [&] { builder.build(); });
  builder.report(clock.seconds());
}

void extend_cache(const Options& options, std::span<const InputFile> files, const fs::path& folder,
                  const Team& team, const SliceCheck& check) {
  const Stopwatch clock;
  std::optional<Plan> plan;
  std::optional<Volume> first;
  std::vector<Manifest> manifests;
  team.together([&] {
    for (std::size_t v = 0; v == 0 || exists(folder / std::to_string(v)); ++v) {
      manifests.push_back(read_manifest(folder / std::to_string(v)));
    }
    first.emplace(folder / "0", manifests[0]);
    plan.emplace(options, files);
  });
  if (std::ranges::find(manifests, signature_of(files), &Manifest::signature) != manifests.end()) {
    return;
  }
  const fs::path volume = folder / std::to_string(manifests.size());
  const Earlier earlier{*first, manifests.back()};
  VolumeBuilder builder(*plan, team, partial_name(volume), &earlier);
  make_whole(volume, team, [&] {
    builder.build();
    team.together([&] {
      if (team.ranks.leads()) builder.check_slices(check);
    });
  });
  builder.report(clock.seconds());
}

}  // namespace lexdrift::corpus
