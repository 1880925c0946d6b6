#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <vector>

#include "lexdrift/base/files.hpp"
#include "lexdrift/base/matrix.hpp"

// Arrays as numpy's tofile and fromfile have them.
namespace lexdrift {

inline Matrix read_raw_matrix(const std::filesystem::path& path, std::size_t columns) {
  const std::size_t row_bytes = columns * sizeof(float);
  Matrix matrix(std::filesystem::file_size(path) / row_bytes, columns);
  std::ifstream file(path, std::ios::binary);
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    file.read(reinterpret_cast<char*>(matrix.row(i).data()),
              static_cast<std::streamsize>(row_bytes));
  }
  if (!file) throw_file_error("read", path);
  return matrix;
}

template <class T>
void write_raw(const std::filesystem::path& path, const std::vector<T>& values) {
  write_whole(path, {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
}

}  // namespace lexdrift
