#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/encoding/segmenter.hpp"
#include "corpus/formats/format.hpp"
#include "corpus/formats/scope.hpp"
#include "corpus/formats/tei_header.hpp"

namespace lexdrift::corpus {

// The content of a TEI <text>: tokens where <w> and <pc> mark them, and running text elsewhere.
class TeiText {
 public:
  TeiText(const Workspace& workspace, Scope& scope);

  void start_file();
  void end_file(const InputFile& file);

  // Elements inside <text>, by their local names. `open` returns whether the element's attributes
  // describe text, which those of tokens and of skipped elements do not.
  bool open(std::string_view name, const Attributes& attributes);
  void add_text(std::string_view text);
  void close();

  // Hands over the running text that is held, and ends its sentence.
  void end_block();

 private:
  enum class Role : std::uint8_t {
    kInline,  // does not even end a word
    kSpace,
    kBlock,
    kSentence,
    kUtterance,
    kChoice,
    kToken,
    kInToken,
    kCharacter,  // <c> inside a token
    kSkipped,
  };
  struct Word {
    std::string form;
    std::string norm;  // the form of a word inside a contraction
    std::string lemma;
    std::string pos;
    bool punctuation = false;
  };

  Role role_of(std::string_view name) const;
  void open_token(std::string_view name, const Attributes& attributes);
  void close_token();
  void add_space(const Attributes& attributes);
  void flush(std::size_t bytes = std::string::npos);

  Workspace workspace_;
  Scope& scope_;
  Segmenter segmenter_;
  std::vector<Role> open_;
  std::size_t sentences_ = 0;  // open <s> elements
  std::string running_;
  bool joining_ = false;  // the next text goes on with a word that a line break divided

  std::vector<Word> words_;  // the open token, then the words inside it if it is a contraction
  std::size_t word_count_ = 0;
  std::size_t word_end_ = 0;  // of the form without the marks that I5 adds: <w>Haar<c>;</c></w>
  std::size_t token_depth_ = 0;
  bool glued_ = false;
  bool glues_next_ = false;
  bool has_lemmas_ = false;
  bool has_text_ = false;
};

}  // namespace lexdrift::corpus
