#pragma once

#include <map>
#include <string>

namespace lexdrift::store {

// Facts about a file, kept as its root attributes. Other programs see numbers as numbers.
using Notes = std::map<std::string, std::string>;

}  // namespace lexdrift::store
