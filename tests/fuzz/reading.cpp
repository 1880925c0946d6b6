#include "reading.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <string>

#include "corpus/building/worker.hpp"
#include "lexdrift/base/error.hpp"

namespace lexdrift::fuzz {
namespace {

using namespace corpus;
namespace fs = std::filesystem;

// Of each surface type, and of each slice's tokens.
using Counts = std::map<std::string, std::uint64_t>;

fs::path scratch(std::string_view name) {
  return fs::temp_directory_path() / fmt::format("lexdrift-fuzz-{}-{}", getpid(), name);
}

void require(bool holds, std::string_view claim) {
  if (holds) return;
  fmt::print(stderr, "not true: {}\n", claim);
  std::abort();
}

Counts count(Worker& worker, const Spill& spill) {
  Counts counts;
  const StringList& types = worker.types();
  for (std::size_t type = kEndType + 1; type < types.size(); ++type) {
    require(find_invalid_utf8(types[type]) == std::string_view::npos, "words are UTF-8");
    // Without its spacing, which a <g/> that stands before no token may lose at a cut.
    counts[std::string(types[type].substr(1))] += types.values()[type];
  }
  const Findings findings = worker.take_findings();
  Piece piece;
  for (const PieceSummary& summary : findings.pieces) {
    spill.get(summary, piece);
    for (const Part& part : piece.parts) {
      if (part.tokens == 0) continue;
      counts["slice " + (part.slice < kUnsliced ? findings.slices.at(part.slice) : "")] +=
          part.tokens;
    }
  }
  return counts;
}

std::optional<Counts> read(const Options& options, const InputFile& file) {
  try {
    const Plan plan(options, {&file, 1});
    Spill spill(scratch("spill"));
    Worker worker(plan, spill);
    worker.read_files(0, Task(), [](std::uint64_t) { return true; });
    return count(worker, spill);
  } catch (const Error& error) {
    require(find_invalid_utf8(error.what()) == std::string_view::npos, "messages are UTF-8");
    return std::nullopt;
  }
}

}  // namespace

void read_twice(Options options, Input input) {
  const unsigned choice = input.take_byte();
  if ((choice & 1) != 0) options.slice_by = "year";
  if ((choice & 3) == 3) options.period = 10;
  if ((choice & 4) != 0) options.where = {"genre!=b"};
  options.lowercase = (choice & 8) != 0;
  options.keep_punctuation = (choice & 16) != 0;
  options.include = {"*"};

  const InputFile file{scratch("input"), "input", input.rest().size()};
  std::ofstream(file.path) << input.rest();
  options.piece_bytes = 1 << 16;
  const std::optional<Counts> whole = read(options, file);
  options.piece_bytes = 24 + (choice >> 5) * 21;
  const std::optional<Counts> pieces = whole ? read(options, file) : std::nullopt;
  remove(file.path);
  require(!pieces || pieces == whole, "the counts do not depend on where the file is cut");
}

}  // namespace lexdrift::fuzz
