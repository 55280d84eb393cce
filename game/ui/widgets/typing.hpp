// Text on its way into a field.
//
// An input method takes every key while it is on, so it is on only in a field. What it is composing
// goes into the field at once and is replaced as it changes: so it is seen, and is kept whatever
// ends the typing.
#pragma once

#include <SDL.h>
#include <imgui.h>

#include <glm/vec2.hpp>
#include <optional>
#include <string>

#include "game/ui/widgets/stand_ins.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {

class Typing : imgui_bridge::Clipboard {
 public:
  explicit Typing(StandIns& standIns) : standIns_(standIns) { imgui_bridge::useClipboard(*this); }
  Typing(const Typing&) = delete;
  Typing& operator=(const Typing&) = delete;

  /// Returns whether it has used up the event.
  bool take(const SDL_Event& event);
  /// As ImGui::InputTextWithHint().
  bool field(const char* id, const char* hint, std::string& text, ImGuiInputTextFlags flags);
  void endFrame(glm::vec2 pixelsInAPoint);

 private:
  const char* text() override;
  void setText(const char* text) override;
  void compose(std::string_view typed);
  void keepComposed();
  void edit(ImGuiInputTextCallbackData& field);

  /// All the texts below have stand-ins in place of wide letters.
  StandIns& standIns_;
  std::string pasted_;
  /// What the input method is composing. Once it is in the field, it ends at the cursor.
  std::string composed_;
  /// What the field has yet to take out before its cursor, and then to put in.
  std::string stale_;
  std::string fresh_;
  /// What a key or a click cut short. The input method may send it again, and it is then dropped.
  std::string kept_;
  /// Of the field in use.
  std::optional<SDL_FRect> place_;
};

}  // namespace scree
