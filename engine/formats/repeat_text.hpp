// A repeat in words, for the game and the command line.
#pragma once

#include <string>

#include "engine/skip/no_end.hpp"

namespace scree {

/// "the taps repeat every 12 rounds".
std::string sentenceOn(const Repeat& repeat);

}  // namespace scree
