#include "store/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "store/array.hpp"

namespace lexdrift::store {
namespace {

Handle string_type(const File& file) {
  Handle type = file.own(H5Tcopy(H5T_C_S1));
  file.check(H5Tset_size(*type, H5T_VARIABLE));
  file.check(H5Tset_cset(*type, H5T_CSET_UTF8));
  return type;
}

void write_packed(const File& file, const std::string& name, std::span<const std::string> strings) {
  std::vector<char> packed;
  for (const std::string& text : strings) {
    if (text.find('\0') != std::string::npos) file.fail(name + " holds a NUL character");
    packed.insert(packed.end(), text.c_str(), text.c_str() + text.size() + 1);
  }
  write_array(file, "/packed" + name, packed);
}

// Whether `text` is exactly how `number` prints, so that storing the number loses nothing.
template <class Number>
bool spells_number(const std::string& text, Number& number) {
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::isfinite(number) && fmt::to_string(number) == text;
}

}  // namespace

void write_strings(const File& file, const std::string& name,
                   std::span<const std::string> strings) {
  write_packed(file, name, strings);
  std::vector<const char*> pointers(strings.size());
  std::ranges::transform(strings, pointers.begin(), [](const auto& text) { return text.c_str(); });
  const auto lock = lock_hdf5();
  const Handle type = string_type(file);
  Handle dataset = file.create_dataset(name, *type, std::array<hsize_t, 1>{strings.size()});
  file.check(H5Dwrite(*dataset, *type, H5S_ALL, H5S_ALL, H5P_DEFAULT, pointers.data()));
  file.check(H5Dclose(dataset.release()));
}

std::vector<std::string> read_strings(const File& file, const std::string& name) {
  const std::vector<char> packed = read_array<char>(file, "/packed" + name);
  std::vector<std::string> strings;
  strings.reserve(static_cast<std::size_t>(std::ranges::count(packed, '\0')));
  for (auto begin = packed.begin(); begin != packed.end();) {
    const auto end = std::find(begin, packed.end(), '\0');
    if (end == packed.end()) file.fail(name + " is cut short");
    strings.emplace_back(begin, end);
    begin = end + 1;
  }
  return strings;
}

void write_notes(const File& file, const Notes& notes) {
  const auto lock = lock_hdf5();
  std::vector<std::string> pairs;
  for (const auto& [key, value] : notes) {
    pairs.insert(pairs.end(), {key, value});
    if (std::int64_t integer = 0; spells_number(value, integer)) {
      file.write_attribute(*file, key, H5T_NATIVE_INT64, &integer);
    } else if (double real = 0; spells_number(value, real)) {
      file.write_attribute(*file, key, H5T_NATIVE_DOUBLE, &real);
    } else {
      const char* text = value.c_str();
      file.write_attribute(*file, key, *string_type(file), static_cast<const void*>(&text));
    }
  }
  write_packed(file, "/attributes", pairs);
}

Notes read_notes(const File& file) {
  const std::vector<std::string> pairs = read_strings(file, "/attributes");
  Notes notes;
  for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) notes[pairs[i]] = pairs[i + 1];
  return notes;
}

}  // namespace lexdrift::store
