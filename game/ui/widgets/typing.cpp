#include "game/ui/widgets/typing.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/platform/page.hpp"

namespace scree {

const char* Typing::text() {
  const std::unique_ptr<char, void (*)(void*)> copied(SDL_GetClipboardText(), SDL_free);
  pasted_ = standIns_.narrowed(copied ? copied.get() : "");
  return pasted_.c_str();
}

void Typing::setText(const char* text) { SDL_SetClipboardText(standIns_.restored(text).c_str()); }

void Typing::compose(std::string_view typed) {
  std::string text = standIns_.narrowed(typed);
  if (fresh_.ends_with(composed_)) {
    fresh_.resize(fresh_.size() - composed_.size());
  } else {
    stale_ = composed_;
  }
  fresh_ += text;
  if (!text.empty()) kept_.clear();
  composed_ = std::move(text);
}

void Typing::keepComposed() {
  if (!composed_.empty()) kept_ = std::exchange(composed_, {});
}

bool Typing::take(const SDL_Event& event) {
  switch (event.type) {
    case SDL_TEXTEDITING:
      compose(event.edit.text);
      return true;
#if SDL_VERSION_ATLEAST(2, 0, 22)
    case SDL_TEXTEDITING_EXT:
      compose(std::unique_ptr<char, void (*)(void*)>(event.editExt.text, SDL_free).get());
      return true;
#endif
    case SDL_TEXTINPUT:
      // A page's paste comes as text while Ctrl is still down, under which ImGui takes none.
      if (platform::page() != nullptr) imgui_bridge::releaseModifiers();
      if (const std::string typed = standIns_.narrowed(event.text.text); kept_ == typed) {
        kept_.clear();
      } else if (composed_.empty() && stale_.empty() && fresh_.empty()) {
        ImGui::GetIO().AddInputCharactersUTF8(typed.c_str());
      } else {
        compose(event.text.text);
        composed_.clear();
      }
      return true;
    case SDL_KEYDOWN:
      if (event.key.keysym.scancode < SDL_SCANCODE_LCTRL) keepComposed();
      if (event.key.keysym.sym != SDLK_ESCAPE || !ImGui::GetIO().WantTextInput) return false;
      // ImGui would put back what the field held before.
      imgui_bridge::endTyping();
      return true;
    case SDL_MOUSEBUTTONDOWN:
      // The input method sees no clicks, and would compose on. The end of the frame starts it anew.
      if (!composed_.empty()) SDL_StopTextInput();
      keepComposed();
      return false;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) keepComposed();
      return false;
    default:
      return false;
  }
}

void Typing::edit(ImGuiInputTextCallbackData& field) {
  if (stale_ == fresh_) return;
  const auto length = static_cast<int>(stale_.size());
  if (field.HasSelection()) {
    field.DeleteChars(std::min(field.SelectionStart, field.SelectionEnd),
                      std::abs(field.SelectionEnd - field.SelectionStart));
  } else if (std::string_view(field.Buf, static_cast<std::size_t>(field.CursorPos))
                 .ends_with(stale_)) {
    field.DeleteChars(field.CursorPos - length, length);
  }
  field.InsertChars(field.CursorPos, fresh_.c_str());
  imgui_bridge::noteEditByCallback();
  stale_.clear();
  fresh_.clear();
}

bool Typing::field(const char* id, const char* hint, std::string& text, ImGuiInputTextFlags flags) {
  const auto catchUp = [](ImGuiInputTextCallbackData* data) {
    static_cast<Typing*>(data->UserData)->edit(*data);
    return 0;
  };
  const std::string before = standIns_.narrowed(text);
  std::string edited = before;
  const bool result = ImGui::InputTextWithHint(
      id, hint, &edited, flags | ImGuiInputTextFlags_CallbackAlways, catchUp, this);
  if (edited != before) text = standIns_.restored(edited);
  if (ImGui::IsItemActive()) {
    place_ = {ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y, ImGui::GetItemRectSize().x,
              ImGui::GetItemRectSize().y};
  }
  return result;
}

void Typing::endFrame(glm::vec2 pixelsInAPoint) {
  const std::optional<SDL_FRect> place = std::exchange(place_, {});
  stale_.clear();
  fresh_.clear();
  const bool wanted = place || ImGui::GetIO().WantTextInput;
  if (!wanted) composed_.clear();
  platform::Page* const page = platform::page();
  if (page != nullptr && wanted)
    page->keepInView(imgui_bridge::bottomOfTheTextCursor() / pixelsInAPoint.y);
  if (wanted == (SDL_IsTextInputActive() == SDL_TRUE)) return;
  if (page != nullptr) page->setTyping(wanted);
  if (!wanted) return SDL_StopTextInput();
  SDL_StartTextInput();
  if (!place) return;
  // The input method lists its candidates there.
  const glm::ivec2 corner = glm::vec2(place->x, place->y) / pixelsInAPoint;
  const glm::ivec2 size = glm::vec2(place->w, place->h) / pixelsInAPoint;
  SDL_Rect points{corner.x, corner.y, size.x, size.y};
  SDL_SetTextInputRect(&points);
}

}  // namespace scree
