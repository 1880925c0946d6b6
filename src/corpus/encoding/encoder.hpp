#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "corpus/encoding/findings.hpp"
#include "corpus/encoding/piece.hpp"
#include "corpus/slicing/slicer.hpp"
#include "lexdrift/base/buffer.hpp"

namespace lexdrift::corpus {

// Takes the tokens that a reader finds, sorts them into slices, and writes them out in pieces.
class Encoder {
 public:
  // A piece ends after `capacity` tokens at the latest.
  Encoder(Lexicon& lexicon, Slicer& slicer, Spill& spill, Findings& findings, std::size_t capacity);

  // For the worker: what comes next is at this place in the input, and of this file.
  void start(std::uint64_t task, std::uint64_t chunk);
  void enter(const InputFile& file) { file_ = &file; }
  // Writes out what is held. Its last document and sentence may go on in the next piece.
  void finish();

  // For readers: whether to hand over the text that has this context. They ask before its first
  // token, and again after `end_document` or a change of context.
  bool admit(const Context& context);
  void end_document();

  void add(TypeId type) {
    if (next_ >= limit_) [[unlikely]] {
      overflow();
    }
    *next_++ = type;
  }
  void add(const Token& token) { add(lexicon_.type_of(token)); }

  void end_sentence() {
    if (next_ == tokens()) {
      summary_.starts_sentence = true;
    } else if (next_[-1] != kEndType) {
      *next_++ = kEndType;
    }
  }

 private:
  TypeId* tokens() const { return static_cast<TypeId*>(memory_.data()); }
  std::size_t size() const { return static_cast<std::size_t>(next_ - tokens()); }

  std::uint32_t number_of(const Placement& placement);
  void close_part();
  void overflow();
  void group_by_slice();
  void cut_blocks(std::size_t begin, std::size_t end, std::uint32_t slice);

  Lexicon& lexicon_;
  Slicer& slicer_;
  Spill& spill_;
  Findings& findings_;
  const InputFile* file_ = nullptr;
  std::map<std::string, std::uint32_t> slice_numbers_;

  Buffer memory_;
  TypeId* next_;
  TypeId* limit_;
  std::vector<TypeId> regrouped_;
  Piece piece_;  // until `finish`, a part's `tokens` is its length with punctuation and marks
  PieceSummary summary_;

  bool open_ = false;  // a part is being filled, with these
  std::size_t part_begin_ = 0;
  std::uint32_t part_slice_ = 0;
  std::string part_name_;
  std::string part_value_;  // if it was of no use
  bool boundary_ = false;   // a document has ended since the last token
};

}  // namespace lexdrift::corpus
