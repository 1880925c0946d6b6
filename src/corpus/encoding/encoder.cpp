#include "corpus/encoding/encoder.hpp"

#include <algorithm>
#include <utility>

#include "corpus/input/bad_input.hpp"
#include "corpus/text/unicode.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::size_t kBlockTokens = 1000;
constexpr std::size_t kMaxNameBytes = 1000;

// Keeps the first `most` in sorted order, which are the same however the work was shared.
void remember(std::vector<std::string>& items, const std::string& item, std::size_t most) {
  const auto at = std::ranges::lower_bound(items, item);
  if (at == items.end() || *at != item) items.insert(at, item);
  if (items.size() > most) items.pop_back();
}

}  // namespace

Encoder::Encoder(Lexicon& lexicon, Slicer& slicer, Spill& spill, Findings& findings,
                 std::size_t capacity)
    : lexicon_(lexicon),
      slicer_(slicer),
      spill_(spill),
      findings_(findings),
      memory_((capacity + 1) * sizeof(TypeId)),  // the mark of a sentence's end always fits
      next_(tokens()),
      limit_(tokens() + capacity) {}

void Encoder::start(std::uint64_t task, std::uint64_t chunk) { summary_.place = {task, chunk, 0}; }

std::uint32_t Encoder::number_of(const Placement& placement) {
  if (placement.kind == Placement::kWithoutValue) return kUnsliced;
  if (placement.unmerged != placement.name) {
    remember(findings_.unmerged, placement.unmerged, 10 * kMaxSlices);
  }
  if (placement.kind == Placement::kInSkippedSlice) {
    remember(findings_.skipped, placement.name, 10 * kMaxSlices);
    return kSkipped;
  }
  const auto [slice, is_new] = slice_numbers_.try_emplace(placement.name, findings_.slices.size());
  if (is_new) findings_.slices.push_back(placement.name);
  if (findings_.slices.size() > kMaxSlices) throw_too_many_slices(findings_.slices);
  return slice->second;
}

bool Encoder::admit(const Context& context) {
  const Placement& placement = slicer_.place(*file_, context);
  if (placement.kind == Placement::kLeftOut) {
    findings_.filtered = true;
    end_document();
    return false;
  }
  const std::uint32_t slice = number_of(placement);
  if (open_ && slice == part_slice_) return true;
  if (open_) end_document();
  open_ = true;
  part_begin_ = size();
  part_slice_ = slice;
  part_value_ = slice == kUnsliced ? placement.name : "";
  if (!context.id.empty()) {
    part_name_ = abridge(context.id, kMaxNameBytes);
  } else {
    part_name_ = abridge(file_->name, kMaxNameBytes);
    if (context.line != 0) part_name_.append(":").append(std::to_string(context.line));
  }
  return true;
}

void Encoder::end_document() {
  end_sentence();
  close_part();
  boundary_ = true;
}

void Encoder::close_part() {
  if (!std::exchange(open_, false) || size() == part_begin_) return;
  if (piece_.parts.empty()) {
    summary_.starts_document = boundary_;
    summary_.first_slice = part_slice_;
  }
  summary_.last_slice = part_slice_;
  piece_.parts.push_back({.offset = part_begin_,
                          .document = summary_.documents++,
                          .name_offset = piece_.names.size(),
                          .name_bytes = static_cast<std::uint32_t>(part_name_.size()),
                          .slice = part_slice_,
                          .tokens = static_cast<std::uint32_t>(size() - part_begin_),
                          .starts = 1});
  piece_.names += part_name_;
  boundary_ = false;
  if (part_slice_ == kUnsliced) {
    const std::string value = part_value_.empty() ? "no value" : '"' + abridge(part_value_) + '"';
    remember(findings_.unusable, fmt::format("{} ({})", abridge(part_name_), value), kExamples);
  }
}

void Encoder::overflow() {
  const bool sentence_ended = next_[-1] == kEndType;
  // A document that has not yet had a token keeps its boundary.
  const bool boundary = boundary_ && size() == part_begin_;
  finish();
  open_ = true;
  part_begin_ = 0;
  boundary_ = boundary;
  summary_.starts_sentence = sentence_ended;
}

// A block holds one slice only, so short documents of mixed slices would make short blocks. The
// first and the last stay in place, since they may go on in the neighbouring pieces.
void Encoder::group_by_slice() {
  std::vector<Part>& parts = piece_.parts;
  // By name, since workers number the slices differently.
  std::vector<std::uint32_t> rank(slice_numbers_.size());
  std::uint32_t next_rank = 0;
  for (const auto& [name, number] : slice_numbers_) rank[number] = next_rank++;
  std::ranges::stable_sort(parts.begin() + 1, parts.end() - 1, {}, [&](const Part& part) {
    return part.slice < kUnsliced ? rank[part.slice] : part.slice;
  });
  regrouped_.clear();
  for (Part& part : parts) {
    const TypeId* first = tokens() + std::exchange(part.offset, regrouped_.size());
    regrouped_.insert(regrouped_.end(), first, first + part.tokens);
  }
  std::ranges::copy(regrouped_, tokens());
}

void Encoder::cut_blocks(std::size_t begin, std::size_t end, std::uint32_t slice) {
  const TypeId* last = tokens() + end;
  for (const TypeId* first = tokens() + begin; first < last;) {
    const auto offset = static_cast<std::size_t>(first - tokens());
    const bool continues = offset > 0 && first[-1] != kEndType;
    piece_.blocks.push_back({.offset = offset, .slice = slice, .continues = continues});
    if (end - offset <= kBlockTokens * 5 / 4) break;
    // At the next end of a sentence, else at the one before, else through the sentence.
    const TypeId* wanted = first + kBlockTokens;
    const TypeId* limit = first + std::min(2 * kBlockTokens, end - offset);
    if (const TypeId* mark = std::find(wanted - 1, limit, kEndType); mark != limit) {
      first = mark + 1;
    } else {
      const TypeId* after =
          std::find(std::reverse_iterator(wanted), std::reverse_iterator(first), kEndType).base();
      first = after != first ? after : wanted;
    }
  }
}

void Encoder::finish() {
  close_part();
  summary_.ends_document = std::exchange(boundary_, false);
  std::vector<Part>& parts = piece_.parts;
  const auto differ = [](const Part& a, const Part& b) { return a.slice != b.slice; };
  if (std::ranges::adjacent_find(parts, differ) != parts.end()) group_by_slice();

  std::size_t slice_begin = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::size_t end = parts[i].offset + parts[i].tokens;
    parts[i].tokens = lexicon_.count({tokens() + parts[i].offset, tokens() + end});
    if (i + 1 < parts.size() && !differ(parts[i], parts[i + 1])) continue;
    cut_blocks(std::exchange(slice_begin, end), end, parts[i].slice);
  }

  const std::span<const TypeId> all(tokens(), next_);
  const auto is_long = [](TypeId type) { return type >= kShortTypes; };
  piece_.cells.resize(all.size() + static_cast<std::size_t>(std::ranges::count_if(all, is_long)));
  Cell* out = piece_.cells.data();
  for (const TypeId type : all) out = put_type(out, type);

  summary_.tokens = static_cast<std::uint32_t>(all.size());
  spill_.put(piece_, summary_);
  findings_.pieces.push_back(summary_);
  ++summary_.place.back();
  summary_ = {.place = summary_.place};
  next_ = tokens();
  piece_.blocks.clear();
  parts.clear();
  piece_.names.clear();
}

}  // namespace lexdrift::corpus
