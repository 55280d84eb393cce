#include "game/app/page_events.hpp"

#include <memory>

#include "game/input/editing.hpp"

namespace scree {
namespace {

using PageEvent = platform::Page::Event;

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

}  // namespace

void postPageEvent(PageEvent event) {
  if (event.kind == PageEvent::Kind::Typed) return typeLetter(event.bytes);
  if (event.kind == PageEvent::Kind::Backspace) return typeBackspace();
  SDL_Event posted{};
  posted.type = pageEventType;
  posted.user.data1 = new PageEvent(std::move(event));
  if (SDL_PushEvent(&posted) != 1) delete static_cast<PageEvent*>(posted.user.data1);
}

void handlePageEvent(const SDL_UserEvent& posted, Workspace& workspace,
                     const std::function<void()>& cancelTouch) {
  const std::unique_ptr<PageEvent> owned(static_cast<PageEvent*>(posted.data1));
  PageEvent& event = *owned;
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
    case PageEvent::Kind::Typed:
    case PageEvent::Kind::Backspace:
      // These were posted as SDL's own.
      return;
  }
}

}  // namespace scree
