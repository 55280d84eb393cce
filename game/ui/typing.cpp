#include "game/ui/typing.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/platform/page.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {

void Typing::compose(std::string text) {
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
      if (kept_ == event.text.text) {
        kept_.clear();
        return true;
      }
      if (composed_.empty() && stale_.empty() && fresh_.empty()) return false;
      compose(event.text.text);
      composed_.clear();
      return true;
    case SDL_KEYDOWN:
      if (event.key.keysym.scancode < SDL_SCANCODE_LCTRL) keepComposed();
      return false;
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
  const bool result = ImGui::InputTextWithHint(
      id, hint, &text, flags | ImGuiInputTextFlags_CallbackAlways, catchUp, this);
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
  if (wanted == (SDL_IsTextInputActive() == SDL_TRUE)) return;
  if (platform::Page* const page = platform::page()) page->setTyping(wanted);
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
