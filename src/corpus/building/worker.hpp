#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "corpus/building/plan.hpp"
#include "corpus/building/tasks.hpp"
#include "corpus/encoding/encoder.hpp"

namespace lexdrift::corpus {

// A file whose chunks are handed out in order, each with its prelude, to one thread or several.
struct Feed {
  std::mutex mutex;
  std::optional<ChunkStream> stream;
  std::unique_ptr<Splitter> splitter;
  std::string outline;
  std::uint64_t chunks = 0;
  std::uint64_t consumed = 0;
  bool ended = false;
};

// What a cell tells those after it.
struct CellOutline {
  std::uint64_t lines = 0;
  std::string text;

  template <class Archive>
  void fields(Archive& archive) {
    archive(lines, text);
  }
};

// One thread's reading. Faults in the input throw an Error with the file and the line.
class Worker {
 public:
  // Is told of the bytes that were read since its last call, and answers whether to go on.
  using Watcher = std::function<bool(std::uint64_t bytes)>;

  Worker(const Plan& plan, Spill& spill);

  CellOutline outline_cell(const Task& task);
  std::string join_outlines(const std::string& from_start, const std::string& next);

  void read_cell(std::size_t number, const Task& task);
  void read_files(std::size_t number, const Task& task, const Watcher& watcher);
  void read_stream(std::size_t number, const Task& task, Feed& feed, const Watcher& watcher);

  const StringList& types() const { return lexicon_.types(); }
  Findings take_findings();

 private:
  struct Taken {
    std::uint64_t number;
    std::uint64_t bytes;
  };

  void load_cell(const File& file, std::uint64_t cell);
  std::uint64_t lines_before(const Task& task);
  std::optional<Taken> take_chunk(const InputFile& file, Feed& feed);
  void parse_chunk(const InputFile& file);

  const Plan& plan_;
  Findings findings_;
  Lexicon lexicon_;
  Slicer slicer_;
  FieldMatcher fields_;
  Encoder encoder_;
  std::unique_ptr<Reader> reader_;
  Chunk chunk_;
};

}  // namespace lexdrift::corpus
