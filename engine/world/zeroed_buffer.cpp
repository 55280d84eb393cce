#include "engine/world/zeroed_buffer.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace scree {
namespace {

constexpr std::size_t hugePage = std::size_t{2} << 20;
constexpr std::size_t worthMapping = hugePage / 4;

}  // namespace

void ReleaseZeroed::operator()(void* memory) const {
  if (mapping != nullptr) {
    munmap(mapping, mappedBytes);
  } else {
    std::free(memory);
  }
}

void expectWrites([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
  constexpr std::size_t page = 4096;
  if (std::align(page, 4 * page, memory, bytes) != nullptr)
    madvise(memory, bytes / page * page, MADV_POPULATE_WRITE);
#endif
}

std::unique_ptr<void, ReleaseZeroed> allocateZeroed(std::size_t bytes, Use use) {
  if (bytes < worthMapping) {
    void* memory = std::calloc(bytes + 1, 1);
    if (memory == nullptr) throw std::bad_alloc();
    return {memory, ReleaseZeroed{}};
  }
  const std::size_t wholePages = (bytes + hugePage - 1) / hugePage * hugePage;
  const std::size_t mapped = wholePages + hugePage;
  void* const mapping =
      mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  void* aligned = mapping;
  std::size_t space = mapped;
  std::align(hugePage, wholePages, aligned, space);
#ifdef MADV_HUGEPAGE
  if (use == Use::Dense) madvise(aligned, wholePages, MADV_HUGEPAGE);
#endif
  return {aligned, ReleaseZeroed{mapping, mapped}};
}

}  // namespace scree
