// TEI, and its relative I5, through Expat. Expat reads no file or address by itself: it would ask
// the handler of external entities, and that refuses.

#include <expat.h>

#include <exception>

#include "corpus/formats/format.hpp"
#include "corpus/formats/lines.hpp"
#include "corpus/formats/tei_header.hpp"
#include "corpus/formats/tei_text.hpp"

namespace lexdrift::corpus {
namespace {

std::string_view local_name(std::string_view name) { return name.substr(name.rfind(':') + 1); }

bool is_document(std::string_view name) {
  return name == "TEI" || name == "TEI.2" || name == "idsText";
}

bool is_collection(std::string_view name) {
  return name == "teiCorpus" || name == "teiCorpus.2" || name == "idsCorpus" || name == "idsDoc";
}

class TeiReader : public Reader {
 public:
  explicit TeiReader(const Workspace& workspace)
      : workspace_(workspace),
        scope_(workspace.fields),
        header_(workspace.fields),
        text_(workspace, scope_) {}

  void read(const InputFile& file, const Chunk& chunk, std::string_view text) override {
    if (chunk.starts_file) start();
    empty_ = empty_ && trim(text).empty();
    if (empty_) return;
    const XML_Status status = XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()),
                                        chunk.ends_file ? 1 : 0);
    if (failure_) std::rethrow_exception(failure_);
    if (status != XML_STATUS_OK) throw_broken();
    fed_ += static_cast<XML_Index>(text.size());
    if (fed_ - XML_GetCurrentByteIndex(parser_.get()) > static_cast<XML_Index>(4 * kMaxLineBytes)) {
      throw BadInput("a tag or comment is longer than the limit of 64 MiB; it may be left open");
    }
    if (chunk.ends_file) text_.end_file(file);
  }

  std::uint64_t line() const override {
    return failure_ ? failure_line_ : XML_GetCurrentLineNumber(parser_.get());
  }

 private:
  enum class Place : std::uint8_t { kFrame, kHeader, kInHeader, kText, kInText, kElsewhere };
  struct Open {
    Place place;
    bool in_scope = false;
    bool document = false;
  };

  // Calls a member for Expat, which is C and must not be unwound by an exception.
  template <auto Member, class... Arguments>
  static void call(void* data, Arguments... arguments) {
    auto& self = *static_cast<TeiReader*>(data);
    if (self.failure_) return;
    try {
      (self.*Member)(arguments...);
    } catch (...) {
      self.failure_line_ = self.line();
      self.failure_ = std::current_exception();
      XML_StopParser(self.parser_.get(), XML_FALSE);
    }
  }

  void start() {
    // The text is UTF-8 by now, whatever its declaration says.
    parser_.reset(XML_ParserCreate("UTF-8"));
    XML_Parser parser = parser_.get();
    XML_SetUserData(parser, this);
    XML_SetElementHandler(parser, call<&TeiReader::open>, call<&TeiReader::close>);
    XML_SetCharacterDataHandler(parser, call<&TeiReader::add_text>);
    XML_SetSkippedEntityHandler(parser, call<&TeiReader::skip_entity>);
    XML_SetExternalEntityRefHandler(
        parser, [](XML_Parser, const char*, const char*, const char*, const char*) -> int {
          return XML_STATUS_ERROR;
        });
    scope_.clear();
    text_.start_file();
    fed_ = 0;
    empty_ = true;
  }

  [[noreturn]] void throw_broken() const {
    const XML_Error code = XML_GetErrorCode(parser_.get());
    if (code == XML_ERROR_EXTERNAL_ENTITY_HANDLING) throw_entity("an external entity");
    if (code == XML_ERROR_UNDEFINED_ENTITY) throw_entity("an entity that the file does not define");
    const bool cut_short = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
    throw BadInput(fmt::format(
        "the XML is broken at column {}: {}. Mend it (xmllint --noout lists such faults), or leave "
        "the file out with --include",
        XML_GetCurrentColumnNumber(parser_.get()) + 1,
        cut_short ? "the file ends too early" : XML_ErrorString(code)));
  }

  [[noreturn]] static void throw_entity(const std::string& what) {
    throw BadInput(fmt::format(
        "the text refers to {}, and other files are never loaded. Write its text in place; for "
        "files that you trust, xmllint --noent --loaddtd does so",
        what));
  }

  void skip_entity(const char* name, int is_parameter) {
    if (is_parameter == 0 && !open_.empty() && in_text(open_.back().place)) {
      throw_entity(fmt::format("&{}; from an external DTD", abridge(name)));
    }
  }

  static bool in_text(Place place) { return place == Place::kText || place == Place::kInText; }

  Place place_of(std::string_view name) const {
    const bool frame = is_document(name) || is_collection(name);
    if (open_.empty() && !frame) {
      throw BadInput(fmt::format(
          "the root element is <{}>, so this is neither TEI nor I5. If it has one token a line, "
          "give --format vertical and --columns; otherwise leave it out with --include",
          abridge(name)));
    }
    const Place parent = open_.empty() ? Place::kFrame : open_.back().place;
    if (in_text(parent)) return Place::kInText;
    if (parent == Place::kHeader || parent == Place::kInHeader) return Place::kInHeader;
    if (parent == Place::kElsewhere) return parent;
    if (name == "teiHeader" || name == "idsHeader") return Place::kHeader;
    return frame ? Place::kFrame : name == "text" ? Place::kText : Place::kElsewhere;
  }

  void open(const char* full_name, const char** list) {
    if (open_.size() >= kMaxNesting) {
      throw BadInput(fmt::format("elements are nested beyond the limit of {}", kMaxNesting));
    }
    const std::string_view name = local_name(full_name);
    const Attributes attributes(list);
    Open element{place_of(name)};
    if (element.place == Place::kInText && name == "include" && !attributes["href"].empty()) {
      throw BadInput(fmt::format(
          "the text includes {}, and other files are never loaded. Write its text in place; for "
          "files that you trust, xmllint --xinclude does so",
          abridge(attributes["href"])));
    }
    if (element.place == Place::kInHeader) header_.open(name, attributes);
    element.in_scope = element.place == Place::kInText
                           ? text_.open(name, attributes)
                           : element.place == Place::kFrame || element.place == Place::kText;
    element.document =
        element.in_scope && (is_document(name) || name == workspace_.options.document_element);
    open_.push_back(element);
    if (element.document) end_document();
    if (!element.in_scope) return;
    scope_.open(name, element.document ? line() : 0);
    attributes.for_each(
        [&](std::string_view key, std::string_view value) { scope_.add_attribute(key, value); });
  }

  void close(const char* full_name) {
    const Open element = open_.back();
    open_.pop_back();
    if (element.place == Place::kInText) text_.close();
    if (element.place == Place::kText) text_.end_block();
    if (element.place == Place::kInHeader) header_.close();
    if (element.place == Place::kHeader) header_.hand_over(scope_);
    if (element.document) end_document();
    if (element.in_scope) scope_.close(local_name(full_name));
  }

  void end_document() {
    text_.end_block();
    workspace_.encoder.end_document();
  }

  void add_text(const char* text, int size) {
    const std::string_view piece(text, static_cast<std::size_t>(size));
    if (in_text(open_.back().place)) text_.add_text(piece);
    if (open_.back().place == Place::kInHeader) header_.add_text(piece);
  }

  Workspace workspace_;
  Scope scope_;
  TeiHeader header_;
  TeiText text_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{nullptr, XML_ParserFree};
  std::vector<Open> open_;
  XML_Index fed_ = 0;
  bool empty_ = true;
  std::exception_ptr failure_;
  std::uint64_t failure_line_ = 0;
};

}  // namespace

constinit const Format kTei = {.name = "tei",
                               .extensions = "xml,tei,i5",
                               .sharing = Sharing::kWholeFiles,
                               .cutting = kCutAnywhere,
                               .annotated = true,
                               .declares_encoding = true,
                               .make_reader = make_reader<TeiReader>};

}  // namespace lexdrift::corpus
