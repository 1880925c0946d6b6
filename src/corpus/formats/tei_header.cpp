#include "corpus/formats/tei_header.hpp"

#include <algorithm>
#include <utility>

#include "corpus/input/bad_input.hpp"
#include "corpus/text/unicode.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::size_t kMostCandidates = 8;
constexpr std::string_view kIdElement = "textSigle";  // of I5

}  // namespace

TeiHeader::TeiHeader(FieldMatcher& fields) : fields_(fields), candidates_(fields.wanted().size()) {
  for (std::string field : fields.wanted()) {
    std::ranges::replace(field, '/', '.');
    steps_.push_back(split(field, '.'));
  }
}

// Whether the first `used` steps lead to the innermost element.
bool TeiHeader::matches(const std::vector<std::string>& steps, std::size_t used) const {
  // I5 has names with a dot, such as t.title, which take two steps.
  const auto take_name = [&](const Element& element) {
    const std::string_view name = element.name;
    if (used > 0 && equal_ignoring_ascii_case(steps[used - 1], name)) return --used, true;
    if (used < 2 || name.find('.') == std::string_view::npos ||
        !equal_ignoring_ascii_case(steps[used - 2] + '.' + steps[used - 1], name)) {
      return false;
    }
    return used -= 2, true;
  };
  const auto take_type = [&](const Element& element) {
    return used > 0 && equal_ignoring_ascii_case(steps[used - 1], element.type) && (--used, true);
  };
  for (auto element = open_.rbegin(); element != open_.rend() && used > 0; ++element) {
    const bool by_type = take_type(*element);
    if (!take_name(*element) && !by_type && element == open_.rbegin()) return false;
  }
  return used == 0;
}

// The innermost element's name, with what best tells it from its namesakes.
std::string TeiHeader::qualified_name() const {
  const Element& element = open_.back();
  std::string name = element.name;
  if (open_.size() > 1) {
    const Element& parent = open_[open_.size() - 2];
    name = (parent.type.empty() ? parent.name : parent.type) + '.' + name;
  }
  return element.type.empty() ? name : name + '.' + element.type;
}

void TeiHeader::open(std::string_view name, const Attributes& attributes) {
  Element& element = open_.emplace_back();
  element.name = name;
  element.type = abridge(attributes["type"]);
  element.when = attributes["when"];
  element.text_begin = text_.size();
  for (const char* key : {"key", "ident", "value", "target", "n"}) {
    if (element.fallback.empty()) element.fallback = attributes[key];
  }
  for (std::size_t field = 0; field < steps_.size(); ++field) {
    const std::vector<std::string>& steps = steps_[field];
    if (matches(steps, steps.size())) element.fields |= FieldSet{1} << field;
    if (steps.size() < 2 || !matches(steps, steps.size() - 1)) continue;
    attributes.for_each([&](std::string_view attribute, std::string_view value) {
      if (!equal_ignoring_ascii_case(attribute, steps.back())) return;
      offer(FieldSet{1} << field, qualified_name().append(".").append(attribute), value);
    });
  }
  if (element.fields != 0 || name == kIdElement) ++collecting_;
}

void TeiHeader::add_text(std::string_view text) {
  if (collecting_ > 0 && text_.size() < kMaxTokenBytes) text_ += text;
  if (!open_.empty() && !trim(text).empty()) open_.back().has_text = true;
}

void TeiHeader::close() {
  const Element& element = open_.back();
  const std::string_view text = trim(std::string_view(text_).substr(element.text_begin));
  const std::string_view value = !element.when.empty() ? element.when
                                 : !text.empty()       ? text
                                                       : std::string_view(element.fallback);
  if (element.name == kIdElement) id_ = value;
  if (!steps_.empty() && (element.has_text || !value.empty() || element.fields != 0)) {
    offer(element.fields, qualified_name(), value);
  }
  if ((element.fields != 0 || element.name == kIdElement) && --collecting_ == 0) text_.clear();
  open_.pop_back();
}

void TeiHeader::offer(FieldSet fields, std::string name, std::string_view value) {
  for_each_field(fields, [&](std::size_t field) {
    std::vector<Candidate>& candidates = candidates_[field];
    const std::string clean = squeeze(value);
    if (!clean.empty() && candidates.size() < kMostCandidates &&
        std::ranges::find(candidates, clean, &Candidate::value) == candidates.end()) {
      candidates.push_back({name, clean});
    }
  });
  fields_.note(std::move(name), fields);
}

void TeiHeader::hand_over(Scope& scope) {
  scope.set_id(std::exchange(id_, ""));
  for (std::size_t field = 0; field < candidates_.size(); ++field) {
    const std::vector<Candidate> candidates = std::exchange(candidates_[field], {});
    if (candidates.size() == 1) scope.bind(FieldSet{1} << field, candidates[0].value);
    if (candidates.size() <= 1) continue;
    std::vector<std::string> choices;
    choices.reserve(candidates.size());
    for (const Candidate& candidate : candidates) {
      choices.push_back(fmt::format("{} = {}", candidate.name, abridge(candidate.value, 40)));
    }
    scope.bind_fault(FieldSet{1} << field,
                     fmt::format("the header has several values for \"{}\": {}. Give one of these "
                                 "fuller names to --slice-by or --where, or use --metadata",
                                 fields_.wanted()[field], list_some(choices, kMostCandidates)));
  }
}

}  // namespace lexdrift::corpus
