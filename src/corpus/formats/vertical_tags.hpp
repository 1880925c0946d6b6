#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lexdrift::corpus {

// Vertical files look like XML but seldom are: they have no root, leave & and quotes unescaped,
// and let regions overlap. So their tags are read here, and leniently.
class TagLine {
 public:
  struct Attribute {
    std::string_view name;
    std::string_view value;  // still escaped
  };
  struct Tag {
    enum Kind : std::uint8_t { kOpen, kClose, kEmpty };
    Kind kind = kOpen;
    std::string_view name;
    std::string_view text;  // all of it
    std::size_t first_attribute = 0;
    std::size_t end_attribute = 0;
  };

  // Whether the trimmed line is markup. A comment or a declaration is, and has no tags.
  bool parse(std::string_view line);

  const std::vector<Tag>& tags() const { return tags_; }
  const Attribute& attribute(std::size_t index) const { return attributes_[index]; }

 private:
  bool take_tag(std::string_view& rest);
  bool take_attribute(std::string_view& rest);

  std::vector<Tag> tags_;
  std::vector<Attribute> attributes_;
};

// Resolves XML's five entities and character numbers, and leaves any other & as it is. The result
// is the text itself or lies in `storage`.
std::string_view unescape(std::string_view text, std::string& storage);

}  // namespace lexdrift::corpus
