#include "engine/world/zeroed_buffer.hpp"

#include <cstdlib>
#include <new>

#include "engine/platform/system.hpp"

namespace scree {

void ReleaseZeroed::operator()(void* memory) const {
  if (mapping != nullptr) {
    platform::releasePages(mapping, mappedBytes);
  } else {
    std::free(memory);
  }
}

void expectWrites(void* memory, std::size_t bytes) { platform::touchPages(memory, bytes); }

std::unique_ptr<void, ReleaseZeroed> allocateZeroed(std::size_t bytes, Use use) {
  constexpr std::size_t worthMapping = std::size_t{512} << 10;
  if (bytes >= worthMapping) {
    const platform::Pages pages = platform::zeroedPages(bytes, use == Use::Dense);
    return {pages.start, ReleaseZeroed{pages.mapping, pages.mappedBytes}};
  }
  void* memory = std::calloc(bytes + 1, 1);
  if (memory == nullptr) throw std::bad_alloc();
  return {memory, ReleaseZeroed{}};
}

}  // namespace scree
