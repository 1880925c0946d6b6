#include "corpus/building/worker.hpp"

#include <utility>

#include "corpus/input/bad_input.hpp"

namespace lexdrift::corpus {

Worker::Worker(const Plan& plan, Spill& spill)
    : plan_(plan),
      lexicon_(plan.unit, plan.options.lowercase, plan.options.keep_punctuation),
      slicer_(plan.options, plan.rules, plan.metadata),
      fields_(plan.rules.fields),
      encoder_(lexicon_, slicer_, spill, findings_, plan.options.piece_bytes),
      reader_(plan.format.make_reader({plan.options, lexicon_, encoder_, fields_, findings_})) {}

void Worker::load_cell(const File& file, std::uint64_t cell) {
  read_chunk(file, plan_.format.cutting, plan_.options.piece_bytes, cell, chunk_);
}

// Lines are counted only for a message, where the format has no other use for their numbers.
std::uint64_t Worker::lines_before(const Task& task) {
  const File file(plan_.files[task.file].path, File::kRead);
  std::uint64_t lines = 0;
  for (std::uint64_t cell = 0; cell < task.cell; ++cell) {
    load_cell(file, cell);
    lines += count_lines(chunk_.bytes);
  }
  return lines;
}

CellOutline Worker::outline_cell(const Task& task) {
  try {
    load_cell(File(plan_.files[task.file].path, File::kRead), task.cell);
  } catch (const BadInput&) {
    return {};  // `read_cell` meets the same fault, and can say where it is
  }
  return {count_lines(chunk_.bytes), reader_->outline(chunk_.bytes, task.cell == 0)};
}

std::string Worker::join_outlines(const std::string& from_start, const std::string& next) {
  return reader_->outline(from_start + next, true);
}

void Worker::parse_chunk(const InputFile& file) {
  if (plan_.format.sharing != Sharing::kSplit) chunk_.validate();
  encoder_.enter(file);
  if (chunk_.starts_file) encoder_.end_document();
  try {
    reader_->read(file, chunk_, chunk_.padded());
  } catch (const BadInput& fault) {
    throw BadInput(fault.what(), fault.line_or(reader_->line()));
  }
  if (chunk_.ends_file) encoder_.end_document();
}

void Worker::read_cell(std::size_t number, const Task& task) {
  const InputFile& file = plan_.files[task.file];
  chunk_.first_line = task.first_line;
  chunk_.prelude = task.prelude;
  try {
    load_cell(File(file.path, File::kRead), task.cell);
    if (chunk_.bytes.empty() && !chunk_.starts_file) return;
    encoder_.start(number, 0);
    parse_chunk(file);
    encoder_.finish();
  } catch (const BadInput& fault) {
    const bool numbered = plan_.format.sharing == Sharing::kOutlined;
    fault.throw_at(file.path, fault.line_or(1) + (numbered ? 0 : lines_before(task)));
  }
}

std::optional<Worker::Taken> Worker::take_chunk(const InputFile& file, Feed& feed) {
  const std::lock_guard lock(feed.mutex);
  // It counts as ended until a chunk has been read, so that no other thread goes on after a fault.
  if (std::exchange(feed.ended, true)) return std::nullopt;
  if (!feed.stream) {
    feed.stream.emplace(file.path, plan_.encoding(), plan_.format.cutting,
                        plan_.options.piece_bytes);
  }
  feed.stream->next(chunk_);
  chunk_.prelude = feed.outline;
  if (plan_.format.sharing == Sharing::kSplit) {
    if (chunk_.starts_file) feed.splitter = plan_.format.make_splitter(plan_.options, file);
    chunk_.validate();
    feed.splitter->split(chunk_);
  }
  const std::uint64_t consumed = chunk_.ends_file ? file.bytes : feed.stream->consumed();
  if (chunk_.ends_file) {
    feed.stream.reset();
    feed.splitter.reset();
  } else {
    feed.outline = join_outlines(feed.outline, reader_->outline(chunk_.bytes, chunk_.starts_file));
    feed.ended = false;
  }
  return Taken{feed.chunks++, consumed - std::exchange(feed.consumed, consumed)};
}

void Worker::read_files(std::size_t number, const Task& task, const Watcher& watcher) {
  encoder_.start(number, 0);
  for (const InputFile& file : plan_.files.subspan(task.file, task.files)) {
    try {
      Feed feed;
      while (const std::optional<Taken> taken = take_chunk(file, feed)) {
        parse_chunk(file);
        if (!watcher(taken->bytes)) return;
      }
    } catch (const BadInput& fault) {
      fault.throw_at(file.path, fault.line_or(1));
    }
  }
  encoder_.finish();
}

void Worker::read_stream(std::size_t number, const Task& task, Feed& feed, const Watcher& watcher) {
  const InputFile& file = plan_.files[task.file];
  try {
    while (const std::optional<Taken> taken = take_chunk(file, feed)) {
      encoder_.start(number, taken->number);
      parse_chunk(file);
      encoder_.finish();
      if (!watcher(taken->bytes)) return;
    }
  } catch (const BadInput& fault) {
    fault.throw_at(file.path, fault.line_or(1));
  }
}

Findings Worker::take_findings() {
  findings_.coverage = lexicon_.coverage();
  findings_.found_fields = fields_.found();
  findings_.field_names.assign(fields_.seen().begin(), fields_.seen().end());
  findings_.unjoined.assign(slicer_.unjoined().begin(), slicer_.unjoined().end());
  findings_.met.assign(slicer_.met().begin(), slicer_.met().end());
  findings_.joined = slicer_.joined();
  return std::move(findings_);
}

}  // namespace lexdrift::corpus
