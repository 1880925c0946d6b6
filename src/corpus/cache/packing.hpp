#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "lexdrift/base/error.hpp"

// Plain values, their vectors and strings, and structs with a member `fields(archive)`, as bytes.

namespace lexdrift::corpus {

class Packer {
 public:
  template <class... T>
  void operator()(T&... values) {
    (put(values), ...);
  }
  std::string take() { return std::move(bytes_); }

 private:
  template <class T>
  void put(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (requires { value.fields(*this); }) {
      value.fields(*this);
    } else {
      std::uint64_t size = value.size();
      put(size);
      if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
        if (size == 0) return;
        bytes_.append(reinterpret_cast<const char*>(value.data()), size * sizeof value[0]);
      } else {
        for (auto& item : value) put(item);
      }
    }
  }

  std::string bytes_;
};

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : bytes_(bytes) {}

  template <class... T>
  void operator()(T&... values) {
    (get(values), ...);
  }

 private:
  void need(std::uint64_t size) const {
    if (size > bytes_.size()) throw Error("a file of the token cache ends too early");
  }

  void copy(void* to, std::size_t size) {
    need(size);
    if (size > 0) std::memcpy(to, bytes_.data(), size);
    bytes_.remove_prefix(size);
  }

  template <class T>
  void get(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      copy(&value, sizeof value);
    } else if constexpr (requires { value.fields(*this); }) {
      value.fields(*this);
    } else {
      std::uint64_t size = 0;
      get(size);
      need(size);
      value.resize(size);
      if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
        copy(value.data(), size * sizeof value[0]);
      } else {
        for (auto& item : value) get(item);
      }
    }
  }

  std::string_view bytes_;
};

template <class T>
std::string pack(T& value) {
  Packer packer;
  packer(value);
  return packer.take();
}

template <class T>
T unpack(std::string_view bytes) {
  T value;
  Unpacker{bytes}(value);
  return value;
}

}  // namespace lexdrift::corpus
