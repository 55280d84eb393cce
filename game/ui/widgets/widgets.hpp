// What every panel draws with. A user's text goes only through text(), label() and field(), which
// never take it for a format or an identifier.
#pragma once

#include <map>

#include "game/input/keymap.hpp"
#include "game/play/workspace/panel_state.hpp"
#include "game/ui/widgets/fonts.hpp"
#include "game/ui/widgets/theme.hpp"
#include "game/ui/widgets/typing.hpp"
#include "game/view/camera.hpp"
#include "game/view/icons.hpp"

namespace scree {

inline ImVec2 im(glm::vec2 vector) { return {vector.x, vector.y}; }
inline glm::vec2 vec(ImVec2 vector) { return {vector.x, vector.y}; }

enum class Look : std::uint8_t { Plain, Quiet, Chosen, Bold, Disabled };

constexpr Look chosenIf(bool chosen) { return chosen ? Look::Chosen : Look::Quiet; }

inline std::string captioned(const char* glyph, const char* name) {
  return std::string(glyph) + "  " + name;
}

/// Of the line under the world, for tips and notices.
inline constexpr float footHeight = 28;

/// Where things were last drawn: each command's button by its identifier, and a few more by name.
using Places = std::map<std::string, Box, std::less<>>;

class Ui {
 public:
  Ui(Workspace& workspace, PanelState& withPanels, const KeyChoices& keys,
     SDL_Renderer* withRenderer)
      : panels(withPanels), renderer(withRenderer), workspace_(workspace), keymap_(keys) {}

  PanelState& panels;
  SDL_Renderer* renderer;
  StandIns standIns;
  Fonts fonts{standIns};
  Typing typing{standIns};
  float scale = 1;
  /// Like a phone held upright, on which each bar takes several rows.
  bool narrow = false;
  /// Like a phone on its side, which has no room for the title and the tips.
  bool low = false;
  /// The window's pixels to one of the camera's.
  float canvasScale = 1;
  glm::vec2 screen{};
  /// What the panels drawn so far leave for the world. Each one along an edge takes its share.
  Box clear;
  /// How far down dialogs and menus may reach, as of the last frame.
  float aboveNotices = FLT_MAX;
  /// Where panels take the mouse.
  std::vector<Box> covered;

  /// For prompts to point at, and scripts to press.
  Places places;

  float px(float length) const { return std::round(length * scale); }
  bool touched() const { return panels.touched; }
  /// Empty for a player who uses a finger.
  std::string key(const Command& command) const { return touched() ? "" : keymap_.label(command); }
  /// "Skip (Enter)", or just "Skip".
  std::string withKey(std::string caption, Action action) const {
    return key(action).empty() ? std::move(caption) : caption + " (" + key(action) + ")";
  }
  /// Notes the place of the last item.
  void remember(std::string name) {
    places[std::move(name)] = {vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax())};
  }
  void rememberPanel(std::string name) { places[std::move(name)] = covered.back(); }
  std::string key(Action action) const { return key(commandFor(action)); }
  void run(Action action) { commandFor(action).run(workspace_); }

  /// A window with `pivot` of it at `place`; a size of 0 fits the contents. End it with
  /// ImGui::End().
  void beginPanel(const char* id, glm::vec2 place, glm::vec2 pivot, glm::vec2 size = {},
                  ImGuiWindowFlags flags = 0, float tallest = FLT_MAX);
  /// A panel along the top or the bottom of what is clear.
  void beginBar(const char* id, bool top, float height);
  /// A menu under the last item. If it returns true, end it with ImGui::EndPopup().
  bool beginMenu(const char* id, bool opens, float leftwards = 0) const;
  /// A panel along the right of what is clear, or its bottom if that is narrow, which the keyboard
  /// can enter.
  void beginSidePanel(const char* id, float width);

  bool button(const std::string& caption, Look look = Look::Plain, Colour colour = theme::text,
              float width = 0) const;
  /// A button that runs a command, with the command's name and key as its tooltip.
  void command(const Command& command, const std::string& caption, Look look = Look::Quiet,
               Colour colour = theme::text, float width = 0);
  void command(Action action, const std::string& caption, Look look = Look::Quiet,
               Colour colour = theme::text, float width = 0) {
    command(commandFor(action), caption, look, colour, width);
  }
  void tooltip(std::string_view tip, std::string_view keys = {});
  /// The size of what text() would draw.
  glm::vec2 measure(std::string_view words, float width = 0);
  /// Wrapped, if `width` is given.
  void text(std::string_view words, Colour colour = theme::text, float width = 0);
  /// Wrapped to the room that is left.
  void paragraph(std::string_view words, Colour colour = theme::dim) {
    text(words, colour, ImGui::GetContentRegionAvail().x);
  }
  void heading(std::string_view words, Colour colour = theme::text);
  /// One line, cut short at `width`, straight onto the current window.
  void label(glm::vec2 place, std::string_view words, float width, Colour colour = theme::text);
  bool field(const char* id, const char* hint, std::string& words, ImGuiInputTextFlags flags = 0);
  bool choice(const char* id, int& chosen, std::span<const char* const> names);
  void gap(float width = 14) const { ImGui::SameLine(0, px(width)); }
  /// A gap if an item `next` wide then fits, and otherwise a new line.
  void gapBefore(float next) const;

 private:
  /// Only for running commands. A panel takes what it reads as arguments.
  Workspace& workspace_;
  Keymap keymap_;
};

}  // namespace scree
