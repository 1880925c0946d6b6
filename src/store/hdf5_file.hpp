#pragma once

#include <hdf5.h>

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "lexdrift/comm/communicator.hpp"

namespace lexdrift::store {

// Every file of a run carries it. A change that older releases would misread raises it.
inline constexpr std::int64_t kFormatVersion = 1;

// HDF5 is not thread-safe, so every call to it is made under this lock.
std::unique_lock<std::recursive_mutex> lock_hdf5();

// Owns an HDF5 identifier of any kind.
class Handle {
 public:
  Handle() = default;
  explicit Handle(hid_t id) : id_(id) {}
  Handle(Handle&& other) noexcept : id_(other.release()) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle();

  hid_t operator*() const { return id_; }
  hid_t release() { return std::exchange(id_, H5I_INVALID_HID); }

 private:
  hid_t id_ = H5I_INVALID_HID;
};

// An open HDF5 file. Failures become Errors that name the file and the remedy.
class File {
 public:
  enum class Mode {
    kRead,
    kCreate,    // under the partial name, until `publish`; a file that is dropped is removed
    kReadBack,  // the partial file, to check it
    kShare,     // the partial file, opened by all ranks together through MPI-IO
  };

  File(std::filesystem::path path, Mode mode, const comm::Communicator& ranks = {});
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  hid_t operator*() const { return *handle_; }

  // Every object of the file must be closed first.
  void close();
  void publish();

  // Check the result of an HDF5 call.
  Handle own(hid_t id) const;
  void check(std::int64_t status) const;
  [[noreturn]] void fail(std::string_view cause) const;

  bool has(const std::string& name) const;
  Handle space(std::span<const hsize_t> shape) const;
  // Link properties that create the groups on the way, with names in UTF-8.
  Handle link_properties() const;
  Handle create_dataset(const std::string& name, hid_t type, std::span<const hsize_t> shape,
                        hid_t properties = H5P_DEFAULT) const;

  void write_attribute(hid_t object, const std::string& name, hid_t type, const void* value) const;
  std::int64_t read_integer(hid_t object, const std::string& name) const;

 private:
  Handle open(const comm::Communicator& ranks) const;
  void remove_partial() const;

  std::filesystem::path path_;
  Mode mode_;
  Handle handle_;
};

}  // namespace lexdrift::store
