#include "lexdrift/store/parts.hpp"

#include "store/array.hpp"
#include "store/results_layout.hpp"
#include "store/strings.hpp"

namespace lexdrift::store {

namespace fs = std::filesystem;

void write_inventory(const fs::path& path, const Inventory& inventory) {
  File file(path, File::Mode::kCreate);
  write_notes(file, {});
  write_inventory(file, inventory);
  file.publish();
}

Inventory read_inventory(const fs::path& path) {
  return read_inventory(File(path, File::Mode::kRead));
}

void write_measures(const fs::path& path, const SliceMeasures& measures, const Notes& notes) {
  File file(path, File::Mode::kCreate);
  write_notes(file, notes);
  write_array(file, "/word", measures.words);
  write_array(file, "/fcs", measures.fcs);
  write_array(file, "/ccs", measures.ccs);
  write_array(file, "/base_distance", measures.base_distance);
  write_array(file, "/neighbours", measures.neighbours);
  write_array(file, "/similarity", measures.similarity);
  file.publish();
}

SliceMeasures read_measures(const fs::path& path) {
  const File file(path, File::Mode::kRead);
  return {read_array<WordId>(file, "/word"),
          read_array<float>(file, "/fcs"),
          read_array<float>(file, "/ccs"),
          read_array<float>(file, "/base_distance"),
          read_array<std::int32_t>(file, "/neighbours"),
          read_array<float>(file, "/similarity")};
}

void write_arrays(const fs::path& path, const Arrays& arrays, const Notes& notes) {
  File file(path, File::Mode::kCreate);
  write_notes(file, notes);
  std::vector<std::string> names;
  for (const auto& [name, values] : arrays) {
    write_array(file, name, values);
    names.push_back(name);
  }
  write_strings(file, "/names", names);
  file.publish();
}

Arrays read_arrays(const fs::path& path) {
  const File file(path, File::Mode::kRead);
  Arrays arrays;
  for (const std::string& name : read_strings(file, "/names")) {
    arrays[name] = read_array<float>(file, name);
  }
  return arrays;
}

void write_map(const fs::path& path, const WordMap& map, const Notes& notes) {
  File file(path, File::Mode::kCreate);
  write_notes(file, notes);
  write_map(file, map);
  file.publish();
}

WordMap read_map(const fs::path& path) { return read_map(File(path, File::Mode::kRead)); }

}  // namespace lexdrift::store
