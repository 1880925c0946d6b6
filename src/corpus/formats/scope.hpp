#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/encoding/encoder.hpp"
#include "corpus/slicing/fields.hpp"

namespace lexdrift::corpus {

// The open elements of a vertical or XML file, and the fields that they give the text inside. The
// innermost value of a field holds.
class Scope {
 public:
  explicit Scope(FieldMatcher& fields) : fields_(fields), context_(fields.blank_context()) {}

  void clear();
  bool empty() const { return open_.empty(); }

  // `document_line` is 0 unless the element is a document.
  void open(std::string_view name, std::uint64_t document_line);
  // Closes the innermost element of that name, if there is one. Others inside it stay open, since
  // the regions of a vertical file may overlap.
  void close(std::string_view name);

  // These describe the element that is innermost now.
  void add_attribute(std::string_view name, std::string_view value);
  void set_id(std::string_view id);
  void bind(FieldSet fields, std::string_view value);
  // A value that cannot be used: text to which it applies throws BadInput with this message.
  void bind_fault(FieldSet fields, std::string_view message);

  // Whether `admit` has anything new to tell the encoder.
  bool changed() const { return changed_; }
  // Has it ask the encoder again in any case.
  void touch() { changed_ = true; }
  // Whether the encoder wants the text that comes now.
  bool admit(Encoder& encoder) {
    if (changed_) refresh(encoder);
    return admitted_;
  }

 private:
  struct Element {
    std::string name;
    std::uint64_t serial;
    std::uint64_t document_line;
  };
  struct Binding {
    enum Kind : std::uint8_t { kValue, kId, kFault };
    std::uint64_t element;
    Kind kind;
    FieldSet fields;
    std::string text;
  };

  void add(Binding::Kind kind, FieldSet fields, std::string_view text);
  void refresh(Encoder& encoder);

  FieldMatcher& fields_;
  std::vector<Element> open_;
  std::vector<Binding> bindings_;
  std::uint64_t serial_ = 0;
  Context context_;
  bool changed_ = true;
  bool admitted_ = false;
};

}  // namespace lexdrift::corpus
