// What the libFuzzer targets share. Each defines fuzz(); a crash or an escaped exception is a find.
#pragma once

#include <cstdlib>
#include <iostream>

#include "engine/scree.hpp"

namespace scree {

void fuzz(std::string_view input);

inline void require(bool holds, std::string_view claim) {
  if (holds) return;
  std::cerr << "not true: " << claim << '\n';
  std::abort();
}

/// What `read` returns, or nothing if it refuses its input.
template <class Read>
auto unlessRefused(Read read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Larger worlds slow the search, and reach no other code in the readers.
inline bool isSmall(const Level& level) { return level.grid.size().cells() <= 4096; }

inline void requireRoundTrip(Level level) {
  level.alphabet = Alphabet::Level;
  const Level reopened = parseLevel(formatLevel(level), "saved");
  require(reopened == level && reopened.materials().own() == level.materials().own(),
          "a saved level reopens the same");
}

}  // namespace scree
