#include "store/array.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>
#include <functional>
#include <numeric>
#include <type_traits>

namespace lexdrift::store {
namespace {

template <class T>
hid_t type_of() {
  if constexpr (std::is_same_v<T, float>) return H5T_NATIVE_FLOAT;
  if constexpr (std::is_same_v<T, char>) return H5T_NATIVE_UINT8;
  if constexpr (std::is_same_v<T, std::int32_t>) return H5T_NATIVE_INT32;
  if constexpr (std::is_same_v<T, std::uint32_t>) return H5T_NATIVE_UINT32;
  return H5T_NATIVE_UINT64;
}

// Some rows of one plane of a dataset, and a buffer's space of the same shape.
struct Selection {
  Handle in_file;
  Handle in_memory;
};

Selection select(const File& file, hid_t dataset, std::size_t axis, std::size_t plane,
                 std::size_t first, std::size_t count) {
  Handle space = file.own(H5Dget_space(dataset));
  std::array<hsize_t, H5S_MAX_RANK> start{};
  std::array<hsize_t, H5S_MAX_RANK> extent{};
  const int rank = H5Sget_simple_extent_dims(*space, extent.data(), nullptr);
  file.check(rank);
  start[0] = plane;
  extent[0] = 1;
  start[axis] = first;
  extent[axis] = count;
  file.check(
      H5Sselect_hyperslab(*space, H5S_SELECT_SET, start.data(), nullptr, extent.data(), nullptr));
  return {std::move(space), file.space(std::span(extent).first(static_cast<std::size_t>(rank)))};
}

// Room is set aside at once, for ranks to write into, and is not filled first.
Handle contiguous_properties(const File& file) {
  Handle properties = file.own(H5Pcreate(H5P_DATASET_CREATE));
  file.check(H5Pset_alloc_time(*properties, H5D_ALLOC_TIME_EARLY));
  file.check(H5Pset_fill_time(*properties, H5D_FILL_TIME_NEVER));
  return properties;
}

template <class T>
Handle sparse_properties(const File& file, const Layout<T>& layout, const T& absent) {
  Handle properties = file.own(H5Pcreate(H5P_DATASET_CREATE));
  std::vector<hsize_t> chunk = layout.shape;
  chunk[0] = 1;
  chunk[layout.axis] = std::min<hsize_t>(layout.block, layout.shape[layout.axis]);
  file.check(H5Pset_chunk(*properties, static_cast<int>(chunk.size()), chunk.data()));
  file.check(H5Pset_fill_value(*properties, type_of<T>(), &absent));
  return properties;
}

// Compares bits, since NaN is not equal to itself.
template <class T>
bool holds_only(std::span<const T> values, const T& value) {
  const auto bytes = std::as_bytes(values);
  return std::ranges::equal(bytes.first(sizeof(T)), std::as_bytes(std::span(&value, 1))) &&
         std::memcmp(bytes.data(), bytes.data() + sizeof(T), bytes.size() - sizeof(T)) == 0;
}

}  // namespace

template <class T>
Array<T>::Array(const File& file, const std::string& name, const Layout<T>& layout)
    : file_(&file),
      name_(name),
      shape_(layout.shape),
      axis_(layout.axis),
      block_(layout.block),
      absent_(layout.absent) {
  const auto lock = lock_hdf5();
  const Handle contiguous = contiguous_properties(file);
  const Handle sparse = layout.absent ? sparse_properties(file, layout, *layout.absent) : Handle();
  data_ = file.create_dataset(name, type_of<T>(), shape_, absent_ ? *sparse : *contiguous);
  const std::array<hsize_t, 2> table{axis_ == 1 ? shape_[0] : 1, blocks(rows())};
  checksums_ = file.create_dataset("/checksums" + name, H5T_NATIVE_UINT64, table, *contiguous);
  file.write_attribute(*checksums_, "axis", H5T_NATIVE_UINT64, &axis_);
  file.write_attribute(*checksums_, "block", H5T_NATIVE_UINT64, &block_);
}

template <class T>
Array<T>::Array(const File& file, const std::string& name) : file_(&file), name_(name) {
  const auto lock = lock_hdf5();
  data_ = file.own(H5Dopen2(*file, name.c_str(), H5P_DEFAULT));
  checksums_ = file.own(H5Dopen2(*file, ("/checksums" + name).c_str(), H5P_DEFAULT));
  axis_ = static_cast<std::size_t>(file.read_integer(*checksums_, "axis"));
  block_ = static_cast<std::size_t>(file.read_integer(*checksums_, "block"));
  shape_.resize(H5S_MAX_RANK);
  const int rank =
      H5Sget_simple_extent_dims(*file.own(H5Dget_space(*data_)), shape_.data(), nullptr);
  file.check(rank);
  shape_.resize(static_cast<std::size_t>(rank));
  if (axis_ >= shape_.size() || block_ == 0) file.fail(name + " has the wrong shape");
}

template <class T>
std::size_t Array<T>::row_size() const {
  return std::accumulate(shape_.begin() + static_cast<std::ptrdiff_t>(axis_) + 1, shape_.end(),
                         std::size_t{1}, std::multiplies());
}

template <class T>
std::span<const T> Array<T>::block_of(std::span<const T> values, std::size_t block) const {
  const std::size_t size = block_ * row_size();
  return values.subspan(block * size, std::min(size, values.size() - block * size));
}

// The block's number is added, so that a block in the wrong place fails too.
template <class T>
std::vector<std::uint64_t> Array<T>::checksums_of(std::span<const T> values,
                                                  std::size_t first) const {
  std::vector<std::uint64_t> checksums(blocks(values.size() / row_size()));
  for (std::size_t i = 0; i < checksums.size(); ++i) {
    const std::span<const T> block = block_of(values, i);
    checksums[i] = XXH3_64bits(block.data(), block.size_bytes()) + first / block_ + i;
  }
  return checksums;
}

template <class T>
void Array<T>::write_rows(std::span<const T> values, std::size_t first, std::size_t plane) {
  const Selection where = select(*file_, *data_, axis_, plane, first, values.size() / row_size());
  // The default transfer is independent. A collective one can lose data on a full disk unnoticed.
  file_->check(
      H5Dwrite(*data_, type_of<T>(), *where.in_memory, *where.in_file, H5P_DEFAULT, values.data()));
}

// Without a selection and the chunk cache, which cost far more than a small chunk's bytes.
template <class T>
void Array<T>::write_chunk(std::span<const T> block, std::size_t first, std::size_t plane) {
  std::vector<T> padded;
  if (const std::size_t size = std::min(block_, rows()) * row_size(); block.size() < size) {
    padded.resize(size, absent_.value_or(T()));
    std::ranges::copy(block, padded.begin());
    block = padded;
  }
  std::array<hsize_t, H5S_MAX_RANK> start{plane};
  start[axis_] = first;
  file_->check(
      H5Dwrite_chunk(*data_, H5P_DEFAULT, 0, start.data(), block.size_bytes(), block.data()));
}

template <class T>
void Array<T>::write(std::span<const T> values, std::size_t first, std::size_t plane) {
  assert(first % block_ == 0);
  if (values.empty()) return;
  const std::vector<std::uint64_t> checksums = checksums_of(values, first);
  const auto lock = lock_hdf5();
  if (absent_) {
    for (std::size_t i = 0; i < checksums.size(); ++i) {
      const std::span<const T> block = block_of(values, i);
      if (!holds_only(block, *absent_)) write_chunk(block, first + i * block_, plane);
    }
  } else {
    write_rows(values, first, plane);
  }
  const Selection where = select(*file_, *checksums_, 1, plane, first / block_, checksums.size());
  file_->check(H5Dwrite(*checksums_, H5T_NATIVE_UINT64, *where.in_memory, *where.in_file,
                        H5P_DEFAULT, checksums.data()));
}

template <class T>
std::vector<std::uint64_t> Array<T>::read_checksums(std::size_t plane, std::size_t first_block,
                                                    std::size_t count) const {
  const auto lock = lock_hdf5();
  std::vector<std::uint64_t> checksums(count);
  const Selection where = select(*file_, *checksums_, 1, plane, first_block, count);
  file_->check(H5Dread(*checksums_, H5T_NATIVE_UINT64, *where.in_memory, *where.in_file,
                       H5P_DEFAULT, checksums.data()));
  return checksums;
}

template <class T>
void Array<T>::read(std::span<T> values, std::size_t first, std::size_t plane) const {
  if (values.empty()) return;
  const std::size_t count = values.size() / row_size();
  if (first + count > rows()) file_->fail(name_ + " is too short");
  const std::size_t begin = first / block_ * block_;
  const std::size_t end = std::min(blocks(first + count) * block_, rows());
  std::vector<T> widened(end - begin == count ? 0 : (end - begin) * row_size());
  const std::span<T> whole_blocks = widened.empty() ? values : std::span(widened);
  {
    const auto lock = lock_hdf5();
    const Selection where = select(*file_, *data_, axis_, plane, begin, end - begin);
    file_->check(H5Dread(*data_, type_of<T>(), *where.in_memory, *where.in_file, H5P_DEFAULT,
                         whole_blocks.data()));
  }
  if (checksums_of(whole_blocks, begin) !=
      read_checksums(plane, begin / block_, blocks(end - begin))) {
    file_->fail(name_ + " does not match its checksum");
  }
  if (!widened.empty()) {
    std::copy_n(&widened[(first - begin) * row_size()], values.size(), values.begin());
  }
}

template <class T>
std::vector<T> Array<T>::read_plane(std::size_t plane) const {
  std::vector<T> values(rows() * row_size());
  read(values, 0, plane);
  return values;
}

template <class T>
std::uint64_t Array<T>::digest() const {
  const std::vector<std::uint64_t> checksums = read_checksums(0, 0, blocks(rows()));
  return XXH3_64bits(checksums.data(), checksums.size() * sizeof(std::uint64_t));
}

template <class T>
void Array<T>::close() {
  const auto lock = lock_hdf5();
  file_->check(H5Dclose(data_.release()));
  file_->check(H5Dclose(checksums_.release()));
}

template class Array<char>;
template class Array<float>;
template class Array<std::int32_t>;
template class Array<std::uint32_t>;
template class Array<std::uint64_t>;

}  // namespace lexdrift::store
