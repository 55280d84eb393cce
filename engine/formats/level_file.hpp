// Level files and saves. docs/levels.md describes the format.
#pragma once

#include <functional>
#include <string_view>

#include "engine/world/level.hpp"

namespace scree {

/// The newest that is read. A level is written in the oldest that can hold it.
inline constexpr int levelFormat = 2;
static_assert(std::ranges::max(materials, {}, &Material::format).format <= levelFormat);

/// Throws InputError with file, line and cause.
Level parseLevel(std::string_view text, std::string_view file);

std::string formatLevel(const Level& level);

namespace detail {

using TextSink = std::function<void(std::string_view)>;

/// formatLevel(), in pieces of a bounded size.
void printLevel(const Level& level, const TextSink& write);

// Its three parts, in order, for a writer that keeps the middle one. Only that reads the grid.
void printHeading(const Level& level, int formatOfGrid, const TextSink& write);
void printWorld(const Grid& grid, const TextSink& write);
void printPlay(const Level& level, Size size, const TextSink& write);

int formatOf(const Grid& grid);

}  // namespace detail
}  // namespace scree
