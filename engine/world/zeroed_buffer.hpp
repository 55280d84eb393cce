// Arrays the size of the world, which cost nothing until they are touched.
#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <type_traits>

namespace scree {

/// Dense arrays ask for huge pages: a rock's path visits a new row, and so a new page, every step.
enum class Use : bool { Sparse, Dense };

struct ReleaseZeroed {
  void* mapping = nullptr;
  std::size_t mappedBytes = 0;
  void operator()(void* memory) const;
};

std::unique_ptr<void, ReleaseZeroed> allocateZeroed(std::size_t bytes, Use use);

/// Maps all the pages of memory that is about to be written, which is cheaper than one by one.
void expectWrites(void* memory, std::size_t bytes);

template <class T>
class ZeroedBuffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  ZeroedBuffer() = default;
  ZeroedBuffer(std::size_t size, Use use)
      : memory_(allocateZeroed(size * sizeof(T), use)), size_(size) {}
  ZeroedBuffer(const ZeroedBuffer& other) { *this = other; }
  ZeroedBuffer(ZeroedBuffer&&) noexcept = default;
  ZeroedBuffer& operator=(ZeroedBuffer&&) noexcept = default;
  ZeroedBuffer& operator=(const ZeroedBuffer& other) {
    if (this == &other) return *this;
    if (size() != other.size())
      *this = other.empty() ? ZeroedBuffer() : ZeroedBuffer(other.size_, Use::Dense);
    if (!empty()) std::memcpy(data(), other.data(), size_ * sizeof(T));
    return *this;
  }
  ~ZeroedBuffer() = default;

  bool empty() const { return !memory_; }
  std::size_t size() const { return empty() ? 0 : size_; }
  T* data() { return static_cast<T*>(memory_.get()); }
  const T* data() const { return static_cast<const T*>(memory_.get()); }
  T& operator[](std::ptrdiff_t index) { return data()[index]; }
  const T& operator[](std::ptrdiff_t index) const { return data()[index]; }

 private:
  std::unique_ptr<void, ReleaseZeroed> memory_;
  std::size_t size_ = 0;
};

namespace detail {

/// The most memory that some vectors may soon need: twice their capacity, to allow for growing.
template <class... Vectors>
std::size_t roomFor(const Vectors&... vectors) {
  return ((2 * vectors.capacity() * sizeof(typename Vectors::value_type)) + ...);
}

}  // namespace detail
}  // namespace scree
