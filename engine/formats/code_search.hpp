// Finding a share code in whatever a chat or mail program has made of it.
#pragma once

#include <functional>
#include <string_view>

#include "engine/world/coordinates.hpp"

namespace scree::detail {

/// What may be a code. Only its checksum can tell, or say where it ends.
struct CodeCandidate {
  Count version = 0;
  Count length = 0;
  /// Base64 letters and colons, up to the end of the text.
  std::string_view body;
};

/// Calls `accept` with each candidate, the likeliest first, until it returns true.
bool searchForCodes(std::string_view text, const std::function<bool(const CodeCandidate&)>& accept);

inline bool mentionsACode(std::string_view text) {
  return searchForCodes(text, [](const CodeCandidate&) { return true; });
}

}  // namespace scree::detail
