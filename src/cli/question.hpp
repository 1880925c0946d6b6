#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cli/value.hpp"
#include "lexdrift/query/table.hpp"

namespace lexdrift::cli {

struct QuestionOption {
  std::string name;
  Value value;
  std::string_view help;
  bool required = false;
};

// What a command that needs no MPI takes, and its help.
struct Syntax {
  std::string_view name;
  std::string_view operands;  // as "DIR WORD"; the last may be "WORD..." or "[WORD...]"
  std::string_view about;
  std::vector<QuestionOption> options;
  std::string_view examples;
};

// Sets the options and returns the operands. After --help, it prints the help and returns none.
Strings read_arguments(const Syntax& syntax, const Strings& arguments);

// Prints answers in the form that the user asks for, and their remarks on stderr.
class Printer {
 public:
  // Like `read_arguments`, with the printer's own options.
  Strings read(Syntax syntax, const Strings& arguments);

  bool for_people() const;
  void print(const query::Table& table) const;

 private:
  bool json_ = false;
  bool tsv_ = false;
  bool csv_ = false;
  bool aligned_ = false;
};

void print_answer(const std::string& text, const Strings& remarks);

std::size_t question_threads();

QuestionOption top_option(std::size_t& top);

}  // namespace lexdrift::cli
