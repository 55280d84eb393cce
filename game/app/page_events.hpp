// What a web page has for the game. It goes through SDL's queue, so that all input has one order.
#pragma once

#include <SDL.h>

#include <functional>

#include "engine/platform/page.hpp"
#include "game/play/workspace/workspace.hpp"

namespace scree {

/// The type of those that SDL has no event of its own for.
inline constexpr Uint32 pageEventType = SDL_USEREVENT;

void postPageEvent(platform::Page::Event event);
void handlePageEvent(const SDL_UserEvent& posted, Workspace& workspace,
                     const std::function<void()>& cancelTouch);

}  // namespace scree
