#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/cache/layout.hpp"

namespace lexdrift::corpus {

// Strings with a number each, used in place. Stored as n, n values, n + 1 offsets and the text.
class StringTable {
 public:
  explicit StringTable(std::string_view bytes) {
    const auto numbers = values_of<std::uint64_t>(bytes);
    const std::size_t size = numbers[0];
    values_ = numbers.subspan(1, size);
    offsets_ = numbers.subspan(1 + size, size + 1);
    text_ = bytes.substr((2 * size + 2) * sizeof(std::uint64_t));
  }

  std::size_t size() const { return values_.size(); }
  std::span<const std::uint64_t> values() const { return values_; }
  std::string_view operator[](std::size_t i) const {
    return text_.substr(offsets_[i], offsets_[i + 1] - offsets_[i]);
  }

 private:
  std::span<const std::uint64_t> values_;
  std::span<const std::uint64_t> offsets_;
  std::string_view text_;
};

// Such a table while it grows.
class StringList {
 public:
  std::uint32_t add(std::string_view text, std::uint64_t value = 0) {
    text_ += text;
    offsets_.push_back(text_.size());
    values_.push_back(value);
    return static_cast<std::uint32_t>(values_.size() - 1);
  }

  std::size_t size() const { return values_.size(); }
  std::span<std::uint64_t> values() { return values_; }
  std::span<const std::uint64_t> values() const { return values_; }
  std::string_view operator[](std::size_t i) const {
    return std::string_view(text_).substr(offsets_[i], offsets_[i + 1] - offsets_[i]);
  }

  std::string table() const {
    std::string bytes(bytes_of(std::vector<std::uint64_t>{size()}));
    return std::move(bytes.append(bytes_of(values_)).append(bytes_of(offsets_)).append(text_));
  }

 private:
  std::vector<std::uint64_t> values_;
  std::vector<std::uint64_t> offsets_{0};
  std::string text_;
};

}  // namespace lexdrift::corpus
