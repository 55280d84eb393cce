// What the player reads of a material, made from its row alone.
#pragma once

#include "engine/world/material.hpp"

namespace scree {

/// Its name, with spaces for '-' and '_'.
std::string plainNameOf(const Material& row);

/// UTF-8 with a capital first, if that letter is Latin, Greek or Cyrillic.
std::string capitalised(std::string words);

/// One line on how it moves and what it is like. It tells of no reaction.
std::string descriptionOf(const Material& row, const MaterialTable& materials);

}  // namespace scree
