#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "store/hdf5_file.hpp"

namespace lexdrift::store {

// How an array is cut up. Its rows run along `axis`. With axis 1, axis 0 numbers its planes,
// which are the slices.
template <class T>
struct Layout {
  std::vector<hsize_t> shape;
  std::size_t axis = 0;
  std::size_t block = 4096;  // rows under one checksum
  std::optional<T> absent;   // if set, a block that holds nothing else takes no room
};

// A dataset that we read only against checksums of our own, which stand at /checksums/<name>.
// HDF5's Fletcher32 would rule out independent writes, and passes a chunk that is all zeros.
template <class T>
class Array {
 public:
  Array(const File& file, const std::string& name, const Layout<T>& layout);  // creates
  Array(const File& file, const std::string& name);                           // opens

  const std::vector<hsize_t>& shape() const { return shape_; }
  std::size_t rows() const { return shape_[axis_]; }
  std::size_t row_size() const;  // in values

  // Whole blocks, from row `first`; the last block of a plane may be short.
  void write(std::span<const T> values, std::size_t first = 0, std::size_t plane = 0);

  // Any rows, as many as fill `values`.
  void read(std::span<T> values, std::size_t first, std::size_t plane = 0) const;
  std::vector<T> read_plane(std::size_t plane = 0) const;

  // A checksum of the first plane's checksums.
  std::uint64_t digest() const;

  // Closing can write, so a writer must hear how it went.
  void close();

 private:
  std::size_t blocks(std::size_t rows) const { return (rows + block_ - 1) / block_; }
  std::span<const T> block_of(std::span<const T> values, std::size_t block) const;
  std::vector<std::uint64_t> checksums_of(std::span<const T> values, std::size_t first) const;
  std::vector<std::uint64_t> read_checksums(std::size_t plane, std::size_t first_block,
                                            std::size_t count) const;
  void write_chunk(std::span<const T> block, std::size_t first, std::size_t plane);
  void write_rows(std::span<const T> values, std::size_t first, std::size_t plane);

  const File* file_;
  std::string name_;
  Handle data_;
  Handle checksums_;
  std::vector<hsize_t> shape_;
  std::size_t axis_ = 0;
  std::size_t block_ = 1;
  std::optional<T> absent_;
};

// An array at one go, as a list or, given `columns`, as a table.
template <class T>
void write_array(const File& file, const std::string& name, const std::vector<T>& values,
                 std::size_t columns = 0) {
  Layout<T> layout{.shape = {values.size()}};
  if (columns != 0) layout.shape = {values.size() / columns, columns};
  Array<T> array(file, name, layout);
  array.write(values);
  array.close();
}

template <class T>
std::vector<T> read_array(const File& file, const std::string& name) {
  return Array<T>(file, name).read_plane();
}

}  // namespace lexdrift::store
