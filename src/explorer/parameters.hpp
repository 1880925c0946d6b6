#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace lexdrift::explorer {

using Pairs = std::multimap<std::string, std::string>;

// A question's parameters. Each can be taken once. What is wrong with one throws a UsageError.
class Parameters {
 public:
  explicit Parameters(Pairs pairs);

  std::vector<std::string> texts(const std::string& name, std::size_t most);
  // Empty if it is not given.
  std::string text(const std::string& name);
  std::string needed(const std::string& name);
  std::size_t number(const std::string& name, std::size_t otherwise, std::size_t least,
                     std::size_t most);
  // From 0 to 1.
  double share(const std::string& name, double otherwise);
  bool flag(const std::string& name) { return number(name, 0, 0, 1) == 1; }
  // The place of the value among `names`; 0 if it is not given.
  std::size_t choice(const std::string& name, const std::vector<std::string>& names);

  // Refuses those that nobody took.
  void finish() const;

 private:
  Pairs pairs_;
};

}  // namespace lexdrift::explorer
