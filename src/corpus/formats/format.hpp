#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "corpus/input/chunks.hpp"
#include "lexdrift/corpus/input.hpp"
#include "lexdrift/corpus/options.hpp"

namespace lexdrift::corpus {

class Encoder;
class FieldMatcher;
class Lexicon;
struct Findings;

// What a reader works with. All but the options is its worker's own.
struct Workspace {
  const Options& options;
  Lexicon& lexicon;
  Encoder& encoder;
  FieldMatcher& fields;
  Findings& findings;
};

// Finds the documents, sentences and tokens of one format, and hands them to the encoder.
class Reader {
 public:
  virtual ~Reader() = default;

  // `text` is the chunk's bytes: tidied, padded, and valid UTF-8 or a splitter's. Faults throw
  // BadInput.
  virtual void read(const InputFile& file, const Chunk& chunk, std::string_view text) = 0;

  // The line that `read` has reached.
  virtual std::uint64_t line() const = 0;

  // The few lines of `text` that bear on what follows it, such as tags that are still open. They
  // are all that a worker needs to start after it, and the outline of two outlines is that of both
  // texts. `from_start` says that nothing precedes the text, which may not be valid.
  virtual std::string outline(std::string_view /*text*/, bool /*from_start*/) { return {}; }
};

// For a format whose records can be told apart only from the start of a file. One splitter takes
// all of a file's chunks, in order, and leaves in each the records that ended there, in a form of
// its own that any reader can take. Faults throw BadInput, with their line.
class Splitter {
 public:
  virtual ~Splitter() = default;
  virtual void split(Chunk& chunk) = 0;
};

enum class Sharing : std::uint8_t {
  kWholeFiles,  // one reader takes all of a file's chunks, in order
  kAnyChunk,    // any reader takes any chunk
  kOutlined,    // likewise, given its first line's number and its prelude
  kSplit,       // likewise, after the splitter
};

struct Format {
  std::string_view name;
  std::string_view extensions;  // with commas between them
  Sharing sharing;
  Cutting cutting;
  bool annotated;                  // it can hold lemmas
  bool declares_encoding = false;  // in an XML declaration
  std::unique_ptr<Reader> (*make_reader)(const Workspace& workspace);
  std::unique_ptr<Splitter> (*make_splitter)(const Options&, const InputFile&) = nullptr;
};

extern const Format kText;
extern const Format kTokens;
extern const Format kVertical;
extern const Format kConllu;
extern const Format kTei;
extern const Format kJsonLines;
extern const Format kCsv;

template <class ReaderType>
std::unique_ptr<Reader> make_reader(const Workspace& workspace) {
  return std::make_unique<ReaderType>(workspace);
}

// A UsageError if there is none.
const Format& format_named(std::string_view name);
// Null if there is none.
const Format* format_of_extension(std::string_view extension);
std::string format_names();

}  // namespace lexdrift::corpus
