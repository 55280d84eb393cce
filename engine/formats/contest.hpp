// The input files of the two contest problems that the rules extend.
#pragma once

#include "engine/formats/text.hpp"
#include "engine/world/level.hpp"

namespace scree {

enum class ContestKind : std::uint8_t { Minerals, Rocks };

/// A contest file. Its moves are kept as numbers, which take a sixteenth of the memory.
struct Contest {
  ContestKind kind = ContestKind::Rocks;
  /// Nothing in the file or the call told the kind.
  bool kindAssumed = false;
  Grid grid;
  /// Heights of sticks, or columns of rocks; all within the world.
  std::vector<std::uint16_t> numbers;
};

/// The side of a contest's stick number `stick`, from 0.
constexpr Side alternatingSide(std::size_t stick) {
  return stick % 2 == 0 ? Side::Left : Side::Right;
}

/// Throws InputError with file, line and cause.
Contest parseContest(std::string_view text, std::string_view file,
                     std::optional<ContestKind> kind = {});

Level levelOf(Contest contest);

}  // namespace scree
