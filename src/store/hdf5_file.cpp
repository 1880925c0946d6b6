#include "store/hdf5_file.hpp"

#include <fmt/core.h>
#include <mpi.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <system_error>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/files.hpp"

namespace lexdrift::store {
namespace {

namespace fs = std::filesystem;

// HDF5 crashes or hangs when it shuts down with a file that it failed to write. It would do so at
// exit, and in MPI_Finalize if it starts after MPI, so it starts before main and never shuts down.
[[maybe_unused]] const herr_t kStarted = (H5dont_atexit(), H5open());

// The innermost entry of HDF5's error stack.
std::string last_failure() {
  std::string description = "HDF5 gives no reason";
  const auto keep_first = [](unsigned depth, const H5E_error2_t* entry, void* text) -> herr_t {
    if (depth == 0 && entry->desc != nullptr) *static_cast<std::string*>(text) = entry->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_first, &description);
  return description;
}

// HDF5 passes errno on only as part of its text. 0 where there is none.
int system_error_in(std::string_view description) {
  constexpr std::string_view kLabel = "errno = ";
  int code = 0;
  if (const std::size_t at = description.rfind(kLabel); at != std::string_view::npos) {
    description.remove_prefix(at + kLabel.size());
    std::from_chars(description.data(), description.data() + description.size(), code);
  }
  return code;
}

}  // namespace

std::unique_lock<std::recursive_mutex> lock_hdf5() {
  static std::recursive_mutex mutex;
  std::unique_lock lock(mutex);
  // Thread-safe builds of HDF5 keep this setting for each thread.
  [[maybe_unused]] thread_local const herr_t quiet = H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  return lock;
}

Handle::~Handle() {
  if (id_ < 0) return;
  const auto lock = lock_hdf5();
  H5Idec_ref(id_);
}

File::File(fs::path path, Mode mode, const comm::Communicator& ranks)
    : path_(std::move(path)), mode_(mode) {
  const auto lock = lock_hdf5();
  handle_ = open(ranks);
  if (mode == Mode::kCreate) {
    write_attribute(*handle_, "format_version", H5T_NATIVE_INT64, &kFormatVersion);
  } else if (const std::int64_t version = read_integer(*handle_, "format_version");
             version > kFormatVersion) {
    throw Error(fmt::format("{} has format {}, and this lexdrift reads up to {}; use a newer one",
                            path_.string(), version, kFormatVersion));
  }
}

Handle File::open(const comm::Communicator& ranks) const {
  const Handle access = own(H5Pcreate(H5P_FILE_ACCESS));
  // The 1.10 format has checksums on all its own structures, and virtual datasets.
  check(H5Pset_libver_bounds(*access, H5F_LIBVER_V110, H5F_LIBVER_V110));
  // No file changes once it has its name, and many cluster file systems have no locks.
  check(H5Pset_file_locking(*access, false, true));
  const fs::path partial = partial_name(path_);
  switch (mode_) {
    case Mode::kCreate:
      fs::create_directories(fs::absolute(path_).parent_path());
      remove_partial();  // a killed job's ranks may still have the old one open
      return own(H5Fcreate(partial.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, *access));
    case Mode::kShare:
      check(H5Pset_fapl_mpio(*access, MPI_Comm_f2c(ranks.fortran_handle()), MPI_INFO_NULL));
      return own(H5Fopen(partial.c_str(), H5F_ACC_RDWR, *access));
    case Mode::kReadBack:
      return own(H5Fopen(partial.c_str(), H5F_ACC_RDONLY, *access));
    case Mode::kRead:
      break;
  }
  if (::access(path_.c_str(), R_OK) != 0) throw_file_error("read", path_);
  return own(H5Fopen(path_.c_str(), H5F_ACC_RDONLY, *access));
}

File::~File() {
  if (*handle_ < 0 || mode_ == Mode::kRead || mode_ == Mode::kReadBack) return;
  remove_partial();
  // Closing is collective, so after a failure on one rank it would hang.
  if (mode_ == Mode::kShare) handle_.release();
}

void File::remove_partial() const {
  std::error_code ignored;
  fs::remove(partial_name(path_), ignored);
}

void File::close() {
  const auto lock = lock_hdf5();
  check(H5Fclose(handle_.release()));
}

void File::publish() {
  close();
  lexdrift::publish(path_);
}

Handle File::own(hid_t id) const {
  check(id);
  return Handle(id);
}

void File::check(std::int64_t status) const {
  if (status < 0) fail(last_failure());
}

void File::fail(std::string_view cause) const {
  if (mode_ != Mode::kRead) remove_partial();
  if (const int code = system_error_in(cause); code != 0) {
    errno = code;
    throw_file_error(mode_ == Mode::kRead ? "read" : "write", path_);
  }
  if (mode_ == Mode::kRead) {
    throw Error(fmt::format(
        "{} is damaged ({}); copy it anew, or delete it and let `lexdrift run --out` make it again",
        path_.string(), cause));
  }
  throw Error(fmt::format(
      "cannot write {} ({}); check that the disk of --out has room and run the same command",
      path_.string(), cause));
}

bool File::has(const std::string& name) const {
  const auto lock = lock_hdf5();
  // H5Lexists fails, rather than says no, where a group on the way is missing.
  for (std::size_t end = 0; end != std::string::npos;) {
    end = name.find('/', end + 1);
    const htri_t found = H5Lexists(*handle_, name.substr(0, end).c_str(), H5P_DEFAULT);
    check(found);
    if (found == 0) return false;
  }
  return true;
}

Handle File::space(std::span<const hsize_t> shape) const {
  const auto lock = lock_hdf5();
  return own(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
}

Handle File::link_properties() const {
  const auto lock = lock_hdf5();
  Handle properties = own(H5Pcreate(H5P_LINK_CREATE));
  check(H5Pset_create_intermediate_group(*properties, 1));
  check(H5Pset_char_encoding(*properties, H5T_CSET_UTF8));
  return properties;
}

Handle File::create_dataset(const std::string& name, hid_t type, std::span<const hsize_t> shape,
                            hid_t properties) const {
  const auto lock = lock_hdf5();
  return own(H5Dcreate2(*handle_, name.c_str(), type, *space(shape), *link_properties(), properties,
                        H5P_DEFAULT));
}

void File::write_attribute(hid_t object, const std::string& name, hid_t type,
                           const void* value) const {
  const auto lock = lock_hdf5();
  const Handle scalar = own(H5Screate(H5S_SCALAR));
  const Handle attribute =
      own(H5Acreate2(object, name.c_str(), type, *scalar, H5P_DEFAULT, H5P_DEFAULT));
  check(H5Awrite(*attribute, type, value));
}

std::int64_t File::read_integer(hid_t object, const std::string& name) const {
  const auto lock = lock_hdf5();
  const Handle attribute = own(H5Aopen(object, name.c_str(), H5P_DEFAULT));
  if (H5Sget_simple_extent_npoints(*own(H5Aget_space(*attribute))) != 1) {
    fail(name + " is not a number");
  }
  std::int64_t value = 0;
  check(H5Aread(*attribute, H5T_NATIVE_INT64, &value));
  return value;
}

}  // namespace lexdrift::store
