#pragma once

#include <filesystem>
#include <string_view>

namespace lexdrift {

// The name under which `path` is written until it is whole.
std::filesystem::path partial_name(const std::filesystem::path& path);

// Flushes a file, or a folder's list of names, to the disk.
void sync_to_disk(const std::filesystem::path& path);

// Gives the file or folder at `partial_name(path)` its final name, durably and at one stroke.
void publish(const std::filesystem::path& path);

// Writes a small file so that it is either whole or as it was.
void write_whole(const std::filesystem::path& path, std::string_view content);

// Throws an Error for errno, such as "cannot write X: No space left on device", with a remedy.
[[noreturn]] void throw_file_error(std::string_view action, const std::filesystem::path& path);

}  // namespace lexdrift
