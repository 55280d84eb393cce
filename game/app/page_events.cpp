#include "game/app/page_events.hpp"

#include <SDL.h>

#include "engine/platform/page.hpp"
#include "game/input/editing.hpp"

namespace scree {
namespace {

using PageEvent = platform::Page::Event;

/// As SDL's own events, so that they keep their place among the keys.
void typeLetter(std::string_view letter) {
  SDL_Event event{};
  event.type = SDL_TEXTINPUT;
  letter.copy(event.text.text, sizeof event.text.text - 1);
  SDL_PushEvent(&event);
}

void typeBackspace() {
  for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
    SDL_Event event{};
    event.type = type;
    event.key.keysym = {SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE, 0, 0};
    SDL_PushEvent(&event);
  }
}

void handlePageEvent(PageEvent event, Workspace& workspace,
                     const std::function<void()>& cancelTouch) {
  const auto closeDialog = [&workspace] { workspace.panels.dialog = Dialog::None; };
  switch (event.kind) {
    case PageEvent::Kind::File:
      return workspace.documents.open(event.bytes, closeDialog);
    case PageEvent::Kind::Pasted:
      closeDialog();
      return editing::takePasted(workspace, std::move(event.bytes));
    case PageEvent::Kind::Dropped:
      return workspace.documents.paste(std::move(event.bytes), "The dropped text", closeDialog);
    case PageEvent::Kind::Link:
      return workspace.documents.paste(std::move(event.bytes), "The link", closeDialog);
    case PageEvent::Kind::Typed:
      return typeLetter(event.bytes);
    case PageEvent::Kind::Backspace:
      return typeBackspace();
    case PageEvent::Kind::News:
      return workspace.notices.tell(std::move(event.bytes));
    case PageEvent::Kind::Warning:
      return workspace.notices.tell(std::move(event.bytes), Notice::Kind::Warning);
    case PageEvent::Kind::Problem:
      return workspace.notices.fail(std::move(event.bytes));
    case PageEvent::Kind::LeftFullScreen:
      workspace.settings.fullScreen = false;
      return;
    case PageEvent::Kind::TouchCancelled:
      return cancelTouch();
  }
}

}  // namespace

bool handlePageEvents(Workspace& workspace, const std::function<void()>& cancelTouch) {
  platform::Page* const page = platform::page();
  if (page == nullptr) return false;
  bool any = false;
  for (; std::optional<PageEvent> event = page->nextEvent(); any = true)
    handlePageEvent(std::move(*event), workspace, cancelTouch);
  return any;
}

}  // namespace scree
