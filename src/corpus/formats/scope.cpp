#include "corpus/formats/scope.hpp"

#include <algorithm>

#include "corpus/input/bad_input.hpp"
#include "corpus/text/unicode.hpp"

namespace lexdrift::corpus {

void Scope::clear() {
  open_.clear();
  bindings_.clear();
  changed_ = true;
}

void Scope::open(std::string_view name, std::uint64_t document_line) {
  if (open_.size() >= kMaxNesting) {
    throw BadInput(fmt::format(
        "more than the limit of {} elements are open, the last being <{}>; close each one, or "
        "write it as <{}/>",
        kMaxNesting, abridge(open_.back().name), abridge(open_.back().name)));
  }
  open_.push_back({std::string(name), ++serial_, document_line});
  changed_ = changed_ || document_line != 0;
}

void Scope::close(std::string_view name) {
  const auto element = std::find_if(open_.rbegin(), open_.rend(),
                                    [&](const Element& open) { return open.name == name; });
  if (element == open_.rend()) return;
  const std::uint64_t serial = element->serial;
  changed_ = changed_ || element->document_line != 0;
  open_.erase(element.base() - 1);
  if (bindings_.empty() || bindings_.back().element < serial) return;
  const auto own = [&](const Binding& binding) { return binding.element == serial; };
  changed_ = std::erase_if(bindings_, own) > 0 || changed_;
}

void Scope::add_attribute(std::string_view name, std::string_view value) {
  if (open_.back().document_line != 0 &&
      (equal_ignoring_ascii_case(name, "id") || name == "xml:id")) {
    set_id(value);
  }
  bind(fields_.match(name, open_.back().name), value);
}

void Scope::set_id(std::string_view id) { add(Binding::kId, 0, id); }

void Scope::bind(FieldSet fields, std::string_view value) {
  if (fields != 0) add(Binding::kValue, fields, value);
}

void Scope::bind_fault(FieldSet fields, std::string_view message) {
  add(Binding::kFault, fields, message);
}

void Scope::add(Binding::Kind kind, FieldSet fields, std::string_view text) {
  if (open_.empty() || trim(text).empty()) return;
  bindings_.push_back({open_.back().serial, kind, fields, std::string(trim(text))});
  changed_ = true;
}

void Scope::refresh(Encoder& encoder) {
  context_.clear();
  FieldSet unbound = ~FieldSet{0};
  for (auto binding = bindings_.rbegin(); binding != bindings_.rend(); ++binding) {
    const FieldSet fields = binding->fields & unbound;
    if (binding->kind == Binding::kFault && fields != 0) throw BadInput(binding->text);
    if (binding->kind == Binding::kId && context_.id.empty()) context_.id = binding->text;
    context_.set(fields, binding->text);
    unbound &= ~fields;
  }
  for (const Element& element : open_)
    context_.line = std::max(context_.line, element.document_line);
  admitted_ = encoder.admit(context_);
  changed_ = false;
}

}  // namespace lexdrift::corpus
