// Telling what a file or a pasted text holds. Every reader's caller asks here.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace scree::detail {

enum class Content : std::uint8_t {
  Level,
  ShareCode,
  /// Also any text that is nothing else, for the contest reader to explain.
  Contest,
  /// Compressed with gzip, as a large autosave is.
  Packed,
  /// A PNG or a JPEG.
  Picture,
  /// A kind that only a browser decodes.
  OtherPicture,
  Foreign
};

struct Sniffed {
  Content content;
  /// For what is not text, such as "a JPEG picture".
  std::string_view description{};
};

Sniffed sniff(const std::filesystem::path& name, std::string_view bytes);

}  // namespace scree::detail
