#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/formats/scope.hpp"
#include "corpus/slicing/fields.hpp"

namespace lexdrift::corpus {

// Expat's list of names and values.
class Attributes {
 public:
  explicit Attributes(const char** list) : list_(list) {}

  template <class Visit>
  void for_each(Visit visit) const {
    for (const char** at = list_; *at != nullptr; at += 2) {
      visit(std::string_view(at[0]), std::string_view(at[1]));
    }
  }

  // Empty if there is none.
  std::string_view operator[](std::string_view wanted) const {
    for (const char** at = list_; *at != nullptr; at += 2) {
      if (at[0] == wanted) return at[1];
    }
    return {};
  }

 private:
  const char** list_;
};

// Finds the wanted fields in a TEI or I5 header. A field is an element's name, after any of the
// names or types of the elements around it: date, sourceDesc.date, firstEdition.date. The
// element's own type or one of its attributes may follow: pubDate.year, timeSlot.key.
class TeiHeader {
 public:
  explicit TeiHeader(FieldMatcher& fields);

  // Elements inside the header.
  void open(std::string_view name, const Attributes& attributes);
  void add_text(std::string_view text);
  void close();

  // Gives what was found to the element that the header describes, and starts afresh. A field with
  // several values in one header is ambiguous.
  void hand_over(Scope& scope);

 private:
  struct Element {
    std::string name;
    std::string type;
    std::string when;      // a date in standard form, which counts before the text
    std::string fallback;  // an attribute that counts where there is no text
    FieldSet fields = 0;
    std::size_t text_begin = 0;
    bool has_text = false;
  };
  struct Candidate {
    std::string name;
    std::string value;
  };

  bool matches(const std::vector<std::string>& steps, std::size_t used) const;
  std::string qualified_name() const;
  void offer(FieldSet fields, std::string name, std::string_view value);

  FieldMatcher& fields_;
  std::vector<std::vector<std::string>> steps_;  // by field
  std::vector<Element> open_;
  std::size_t collecting_ = 0;  // open elements whose text is wanted
  std::string text_;
  std::string id_;
  std::vector<std::vector<Candidate>> candidates_;  // by field
};

}  // namespace lexdrift::corpus
