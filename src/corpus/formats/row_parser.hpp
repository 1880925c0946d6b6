#pragma once

#include <csv.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lexdrift::corpus {

// libcsv, a row at a time.
class RowParser {
 public:
  // A `quote` of '\0' is none. A lenient parser takes misplaced quotes as text.
  RowParser(char delimiter, char quote, bool strict) {
    csv_init(&parser_, strict ? CSV_STRICT | CSV_STRICT_FINI : 0);
    csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
    csv_set_quote(&parser_, static_cast<unsigned char>(quote));
    csv_set_blk_size(&parser_, std::size_t{1} << 16);
  }
  RowParser(const RowParser&) = delete;
  RowParser& operator=(const RowParser&) = delete;
  ~RowParser() { csv_free(&parser_); }

  // Takes text that holds a line end only as its last byte. False if a quote is misplaced.
  bool feed(std::string_view text) {
    return csv_parse(&parser_, text.data(), text.size(), add_cell, end_row, this) == text.size();
  }
  // False if a quote is still open.
  bool finish() { return csv_fini(&parser_, add_cell, end_row, this) == 0; }

  bool has_row() const { return whole_; }
  // The cells last until the next call of `feed`.
  std::span<const std::string> take_row() {
    whole_ = false;
    return {cells_.data(), std::exchange(size_, 0)};
  }

 private:
  // Spreadsheets have 16,384 columns. More are counted as one, which no header matches.
  static constexpr std::size_t kMostCells = 100'000;

  static void add_cell(void* data, std::size_t size, void* self) {
    auto& rows = *static_cast<RowParser*>(self);
    if (rows.size_ > kMostCells) return;
    if (rows.size_ == rows.cells_.size()) rows.cells_.emplace_back();
    rows.cells_[rows.size_++] = std::string_view(static_cast<const char*>(data), size);
  }
  static void end_row(int /*character*/, void* self) {
    static_cast<RowParser*>(self)->whole_ = true;
  }

  csv_parser parser_{};
  std::vector<std::string> cells_;
  std::size_t size_ = 0;
  bool whole_ = false;
};

}  // namespace lexdrift::corpus
