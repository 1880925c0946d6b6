#include "corpus/slicing/fields.hpp"

#include <utility>

#include "corpus/text/unicode.hpp"

namespace lexdrift::corpus {
namespace {

// Some JSON uses data as keys, so there may be no end of names.
constexpr std::size_t kMostNames = 2000;

}  // namespace

FieldSet FieldMatcher::match(std::string_view name, std::string_view element) {
  if (wanted_.empty()) return 0;
  key_.assign(element).append(1, '\0').append(name);
  if (known_.size() > kMostNames) known_ = KeyTable();
  return known_.find_or_add(Key::of(key_), [&] { return compare(name, element); });
}

FieldSet FieldMatcher::compare(std::string_view name, std::string_view element) {
  const std::string whole = fold_name(name);
  const std::string owner = fold_name(element);
  FieldSet fields = 0;
  for (const std::string& own : {whole, whole.substr(whole.rfind(':') + 1)}) {
    for (std::size_t field = 0; field < wanted_.size(); ++field) {
      const std::string& wanted = wanted_[field];
      const bool qualified = wanted.starts_with(owner) && wanted.ends_with(own) &&
                             wanted.size() == owner.size() + 1 + own.size() && !owner.empty() &&
                             (wanted[owner.size()] == '.' || wanted[owner.size()] == '_');
      if (qualified || wanted == own) fields |= FieldSet{1} << field;
    }
  }
  note(std::string(element).append(element.empty() ? "" : ".").append(trim(name)), fields);
  return fields;
}

void FieldMatcher::note(std::string name, FieldSet fields) {
  found_ |= fields;
  if (seen_.size() < kMostNames && !name.empty()) seen_.insert(std::move(name));
}

}  // namespace lexdrift::corpus
