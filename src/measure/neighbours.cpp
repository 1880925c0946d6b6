#include "lexdrift/measure/neighbours.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/stop.hpp"
#include "lexdrift/kernels/similarity.hpp"
#include "measure/candidates.hpp"
#include "measure/quantised.hpp"

namespace lexdrift::measure {
namespace {

using kernels::kPanelColumns;

// Rows in a block. A block of 200 dimensions fills a fifth of a 1 MB cache.
constexpr std::size_t kBlock = 512;

std::size_t blocks_of(const Quantised& vectors) { return (vectors.rows() + kBlock - 1) / kBlock; }

// A block of rows and a block of columns.
struct Tile {
  std::uint32_t row;
  std::uint32_t column;
};

using Masks = std::array<std::uint64_t, kBlock>;

struct alignas(64) Workspace {
  std::array<std::int32_t, kBlock * kPanelColumns> scores;
  std::array<std::int32_t, kBlock> row_floors;
  std::array<std::int32_t, kPanelColumns> column_floors;
  Masks above_row_floor;
  Masks above_column_floor;
};

// Calls `visit(row, column)` for each set bit. Few are set, at random, so a loop over each mask's
// bits would mispredict at nearly every one. This takes one bit from each mask in a pass.
template <class Visit>
void for_each_bit(std::span<std::uint64_t> masks, const Visit& visit) {
  std::array<std::uint16_t, kBlock> rows;
  std::size_t count = 0;
  for (std::size_t row = 0; row < masks.size(); ++row) {
    rows[count] = static_cast<std::uint16_t>(row);
    count += masks[row] != 0 ? 1 : 0;
  }
  while (count != 0) {
    const std::span<const std::uint16_t> pass(rows.data(), std::exchange(count, 0));
    for (const std::uint16_t row : pass) {
      const std::uint64_t mask = masks[row];
      visit(row, static_cast<std::size_t>(std::countr_zero(mask)));
      masks[row] = mask & (mask - 1);
      rows[count] = row;
      count += masks[row] != 0 ? 1 : 0;
    }
  }
}

// Scores tiles and keeps each row's candidates. Where the rows are the columns, a tile off the
// diagonal serves its mirror image too.
class Search {
 public:
  Search(const Quantised& rows, const Quantised& columns, std::size_t k)
      : rows_(&rows),
        columns_(&columns),
        k_(k),
        candidates_(rows, columns, k),
        locks_(blocks_of(rows)) {}

  std::vector<Neighbour> run(std::span<const Tile> tiles, Threads& threads) {
    std::vector<Workspace> workspaces(threads.size());
    threads.for_each(tiles.size(), [&](std::size_t i, std::size_t thread) {
      if (stop_requested()) throw Stopped();
      const std::size_t first = tiles[i].column * kBlock;
      const std::size_t end = std::min(first + kBlock, columns_->rows());
      for (std::size_t column = first; column < end; column += kPanelColumns) {
        scan_panel(tiles[i], column, workspaces[thread]);
      }
    });
    std::vector<Neighbour> lists(rows_->rows() * k_);
    threads.for_each(locks_.size(), [&](std::size_t block, std::size_t /*thread*/) {
      const std::size_t end = std::min((block + 1) * kBlock, rows_->rows());
      for (std::size_t row = block * kBlock; row < end; ++row) {
        candidates_.finish(row, std::span(lists).subspan(row * k_, k_));
      }
    });
    return lists;
  }

 private:
  void copy_floors(std::size_t first, std::span<std::int32_t> floors) {
    const std::scoped_lock lock(locks_[first / kBlock]);
    std::copy_n(candidates_.floors() + first, floors.size(), floors.begin());
  }

  void scan_panel(Tile tile, std::size_t first_column, Workspace& work) {
    const std::size_t first_row = tile.row * kBlock;
    const std::size_t rows = std::min(kBlock, rows_->rows() - first_row);
    const std::size_t padded_rows = round_up(rows, kernels::kGroupVectors);
    const bool symmetric = rows_ == columns_;
    const bool mirrored = symmetric && tile.row != tile.column;

    // Floors only rise, so copies that go stale merely let a few more candidates through.
    copy_floors(first_row, std::span(work.row_floors).first(padded_rows));
    if (mirrored) copy_floors(first_column, work.column_floors);
    kernels::score_panel({rows_->packed(first_row), padded_rows, columns_->packed(first_column),
                          rows_->pairs(), work.row_floors.data(), work.column_floors.data(),
                          work.scores.data(), work.above_row_floor.data(),
                          work.above_column_floor.data()});
    {
      const std::size_t columns = columns_->rows();
      const std::scoped_lock lock(locks_[tile.row]);
      for_each_bit(std::span(work.above_row_floor).first(rows), [&](std::size_t r, std::size_t c) {
        const std::size_t row = first_row + r;
        const std::size_t column = first_column + c;
        if (column >= columns || (symmetric && column == row)) return;
        candidates_.add(row, column, work.scores[r * kPanelColumns + c]);
      });
    }
    if (!mirrored) return;
    const std::scoped_lock lock(locks_[tile.column]);
    for_each_bit(std::span(work.above_column_floor).first(rows), [&](std::size_t r, std::size_t c) {
      candidates_.add(first_column + c, first_row + r, work.scores[r * kPanelColumns + c]);
    });
  }

  const Quantised* rows_;
  const Quantised* columns_;
  std::size_t k_;
  Candidates candidates_;
  std::vector<std::mutex> locks_;  // by block of rows
};

}  // namespace

std::vector<Neighbour> find_neighbours(const Matrix& vectors, std::size_t k, Threads& threads,
                                       SearchPart part) {
  const Quantised quantised(vectors, threads);
  const std::size_t blocks = blocks_of(quantised);
  // Diagonal by diagonal: words of like frequency are often close, which raises the floors early,
  // and threads seldom want the same block.
  std::vector<Tile> tiles;
  std::size_t number = 0;
  for (std::uint32_t offset = 0; offset < blocks; ++offset) {
    for (std::uint32_t row = 0; row + offset < blocks; ++row) {
      if (number++ % part.count == part.index) tiles.push_back({row, row + offset});
    }
  }
  return Search(quantised, quantised, k).run(tiles, threads);
}

std::vector<Neighbour> find_closest(const Matrix& queries, const Matrix& vectors, std::size_t k,
                                    Threads& threads) {
  const Quantised rows(queries, threads);
  const Quantised columns(vectors, threads);
  std::vector<Tile> tiles;
  for (std::uint32_t column = 0; column < blocks_of(columns); ++column) {
    for (std::uint32_t row = 0; row < blocks_of(rows); ++row) tiles.push_back({row, column});
  }
  return Search(rows, columns, k).run(tiles, threads);
}

void merge_neighbours(std::span<Neighbour> lists, std::span<const Neighbour> other, std::size_t k) {
  std::vector<Neighbour> both(2 * k);
  for (std::size_t at = 0; at < lists.size(); at += k) {
    std::ranges::merge(lists.subspan(at, k), other.subspan(at, k), both.begin(), closer);
    std::copy_n(both.begin(), k, &lists[at]);
  }
}

}  // namespace lexdrift::measure
