// Level files and saves. docs/levels.md describes the format.
#pragma once

#include <functional>
#include <string_view>

#include "engine/world/level.hpp"

namespace scree {

/// The newest format that is read. A level is written in the oldest that can hold it.
inline constexpr int levelFormat = 3;

/// Throws InputError with file, line and cause.
Level parseLevel(std::string_view text, std::string_view file);

/// Throws InputError for a level with a table that MaterialTable::make() made.
std::string formatLevel(const Level& level);

/// The built-in reactions and materials, in the form in which a level adds its own.
std::string formatBuiltInMaterials();

namespace detail {

using TextSink = std::function<void(std::string_view)>;

/// formatLevel(), in pieces of a bounded size.
void printLevel(const Level& level, const TextSink& write);

// The three parts of printLevel(), in order. Only printWorld() reads the grid, so a writer can
// reuse its text while the grid is unchanged.
void printHeading(const Level& level, int formatOfGrid, const TextSink& write);
void printWorld(const Grid& grid, const TextSink& write);
void printPlay(const Level& level, Size size, const TextSink& write);

int formatOf(const Grid& grid);

}  // namespace detail
}  // namespace scree
