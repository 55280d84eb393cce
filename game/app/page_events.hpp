// What a web page has for the game, beyond SDL's events.
#pragma once

#include <functional>

#include "game/play/workspace.hpp"

namespace scree {

/// Returns whether there were any. On a desktop there never are.
bool handlePageEvents(Workspace& workspace, const std::function<void()>& cancelTouch);

}  // namespace scree
