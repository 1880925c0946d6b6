#pragma once

#include <span>
#include <string>
#include <vector>

#include "lexdrift/store/notes.hpp"
#include "store/hdf5_file.hpp"

namespace lexdrift::store {

// Strings are written twice. Other programs get HDF5's strings of variable length, which are slow
// to read and have no checksum. We read a copy under /packed, in which each ends with a NUL.

void write_strings(const File& file, const std::string& name, std::span<const std::string> strings);
std::vector<std::string> read_strings(const File& file, const std::string& name);

void write_notes(const File& file, const Notes& notes);
Notes read_notes(const File& file);

}  // namespace lexdrift::store
