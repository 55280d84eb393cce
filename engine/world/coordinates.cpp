#include "engine/world/coordinates.hpp"

#include <string>

#include "engine/world/error.hpp"

namespace scree {

Size checkedSize(Count width, Count height) {
  if (width >= 1 && height >= 1 && width <= maxSide && height <= maxSide &&
      width * height <= maxCells) {
    return {static_cast<int>(width), static_cast<int>(height)};
  }
  const std::string world =
      "a world " + std::to_string(width) + " wide and " + std::to_string(height) + " high";
  if (width < 1 || height < 1) throw InputError(world + " has no cells");
  if (width > maxSide || height > maxSide) {
    throw InputError(world + " is past the limit of 32,768 cells a side");
  }
  throw InputError(world + " is past the limit of 67,108,864 cells in all");
}

}  // namespace scree
