#include "cli/questions.hpp"

#include "cli/command.hpp"

namespace lexdrift::cli {

std::vector<Command> question_commands() {
  return {
      {"info", "each slice's size and mean measures, and the run's settings", ask_info},
      {"series", "words' counts and measures in every slice", ask_series},
      {"rank", "the words with the highest or lowest value of a measure", ask_rank},
      {"neighbours", "the words closest to a word, and those it gained and lost", ask_neighbours},
      {"collocates", "the words expected around a word, and how often they are there",
       ask_collocates},
      {"concordance", "lines of the text with a word, or with a pair", ask_concordance},
      {"coordinates", "each word's place on the run's map", ask_coordinates},
      {"neighbourhood", "a small map of a word's neighbours from several slices",
       ask_neighbourhood},
      {"serve", "explore a run in the browser", ask_serve},
      {"report", "write a page with charts, and its tables, to send to a colleague", ask_report},
      {"evaluate", "scores on sets of similarities, analogies and graded change", ask_evaluate},
      {"export", "write a slice's vectors as a word2vec file", ask_export},
      {"import", "make a run from word2vec files", ask_import},
  };
}

}  // namespace lexdrift::cli
