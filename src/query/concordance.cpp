#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "lexdrift/base/error.hpp"
#include "lexdrift/query/word.hpp"
#include "query/text_scan.hpp"

namespace lexdrift::query {
namespace {

constexpr std::string_view kConcordance = "a concordance";

// What makes a token a hit.
struct Pattern {
  WordId word;
  std::optional<WordId> with;
  Window window;

  // Calls `visit(node, reach)`, where the nearest `with` is `reach` words away.
  template <class Visit>
  void for_each_hit(const Passage& passage, const Visit& visit) const {
    for_each_place(passage, word, [&](std::size_t node) {
      if (!with) return visit(node, std::size_t{0});
      std::size_t reach = SIZE_MAX;
      window.around(passage.tokens, node, [&](std::size_t at) {
        if (passage.tokens[at] == *with) reach = std::min(reach, at > node ? at - node : node - at);
      });
      if (reach != SIZE_MAX) visit(node, reach);
    });
  }
};

struct CountedText {
  corpus::CachedText text;
  std::vector<std::uint32_t> hits;  // by block
};

CountedText count_hits(corpus::CachedText text, const Pattern& pattern, Threads& threads) {
  std::vector<std::uint32_t> hits(text.blocks());
  scan_blocks(
      text, pattern.word, threads,
      [&](std::uint64_t block, const Passage& passage, std::size_t /*thread*/) {
        const auto tokens = std::span(passage.tokens).first(passage.end).subspan(passage.begin);
        if (!pattern.with) {
          hits[block] = static_cast<std::uint32_t>(std::ranges::count(tokens, pattern.word));
        } else if (std::ranges::count(passage.tokens, *pattern.with) != 0) {
          pattern.for_each_hit(passage, [&](std::size_t, std::size_t) { ++hits[block]; });
        }
      });
  return {std::move(text), std::move(hits)};
}

// With as much more context than asked for as it takes to show `reach` words on each side.
corpus::Excerpt excerpt_with(const corpus::CachedText& text, std::uint64_t block, std::size_t index,
                             std::size_t context, std::size_t reach) {
  for (;; ++context) {
    corpus::Excerpt excerpt = text.excerpt(block, index, context);
    const auto suffices = [&](std::span<const corpus::SurfaceToken> side) {
      const auto marks =
          std::ranges::count(side, corpus::kPunctuation, &corpus::SurfaceToken::word);
      return side.size() < context || side.size() - static_cast<std::size_t>(marks) >= reach;
    };
    const std::span tokens = excerpt.tokens;
    if (context >= kMaxContext ||
        (suffices(tokens.first(excerpt.node)) && suffices(tokens.subspan(excerpt.node + 1)))) {
      return excerpt;
    }
  }
}

struct Line {
  std::size_t slice;  // kBase for text in none
  Row cells;
};

Line line_of(const Run& run, const corpus::Excerpt& excerpt) {
  const std::span tokens = excerpt.tokens;
  // The later words of a contraction have no form of their own.
  std::size_t node = excerpt.node;
  while (node > 0 && tokens[node].form.empty()) --node;
  return {excerpt.slice.value_or(kBase),
          {excerpt.slice ? Cell(run.name(*excerpt.slice)) : Cell(), excerpt.document,
           corpus::spell(tokens.first(node)), std::string(tokens[node].form),
           corpus::spell(tokens.subspan(excerpt.node + 1))}};
}

// Adds the hits in the middle of `top` equal stretches of them, and returns how many there are.
std::uint64_t add_lines(const Run& run, std::span<const CountedText> texts, const Pattern& pattern,
                        const ConcordanceRequest& request, std::vector<Line>& lines) {
  std::uint64_t total = 0;
  for (const CountedText& each : texts) {
    total = std::accumulate(each.hits.begin(), each.hits.end(), total);
  }
  const std::uint64_t wanted = request.top == 0 ? total : std::min(total, request.top);
  std::uint64_t taken = 0;
  const auto next = [&] { return share(total, 2 * taken + 1, 2 * wanted).begin; };
  std::uint64_t hit = 0;
  Passage passage;
  for (const CountedText& each : texts) {
    for (std::uint64_t block = 0; block < each.hits.size() && taken < wanted; ++block) {
      if (hit + each.hits[block] <= next()) {
        hit += each.hits[block];
        continue;
      }
      each.text.read(block, passage);
      pattern.for_each_hit(passage, [&](std::size_t node, std::size_t reach) {
        if (hit++ != next()) return;
        ++taken;
        lines.push_back(line_of(
            run, excerpt_with(each.text, block, node - passage.begin, request.context, reach)));
      });
    }
  }
  return total;
}

// Texts that share no token.
std::vector<std::size_t> texts_asked_for(const Run& run, const ConcordanceRequest& request) {
  if (!request.slice.empty()) return {run.slice_or_base(request.slice)};
  std::vector<std::size_t> slices = run.slices_in({});
  if (request.each) return slices;
  std::erase_if(slices, [&](std::size_t s) { return !run.cache(kConcordance).slices()[s].added; });
  slices.insert(slices.begin(), kBase);
  return slices;
}

}  // namespace

Table concordance(const Run& run, const ConcordanceRequest& request, Threads& threads) {
  run.cache(kConcordance);
  if (request.with.empty() && !request.positions.empty()) {
    throw UsageError("--positions says where the word of --with stands, so give that too");
  }
  Pattern pattern{run.word(request.word), std::nullopt, Window(run, request.positions)};
  if (!request.with.empty()) pattern.with = run.word(request.with);

  std::vector<CountedText> texts;
  for (const std::size_t slice : texts_asked_for(run, request)) {
    texts.push_back(count_hits(text_of(run, slice, kConcordance), pattern, threads));
  }
  std::vector<Line> lines;
  std::uint64_t hits = 0;
  const std::size_t together = request.each ? 1 : texts.size();
  for (std::size_t first = 0; first < texts.size(); first += together) {
    hits += add_lines(run, std::span(texts).subspan(first, together), pattern, request, lines);
  }
  std::ranges::stable_sort(lines, {}, &Line::slice);

  Table table{.columns = {"slice", "document", "left", "word", "right"}};
  for (Line& line : lines) table.rows.push_back(std::move(line.cells));
  table.remarks.push_back(fmt::format("{} of {} hits.", lines.size(), hits));
  return table;
}

}  // namespace lexdrift::query
