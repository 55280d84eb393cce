#include "game/ui/widgets/widgets.hpp"

namespace scree {
namespace {

constexpr std::size_t longestText = 1000;

}  // namespace

void Ui::beginPanel(const char* id, glm::vec2 place, glm::vec2 pivot, glm::vec2 size,
                    ImGuiWindowFlags flags, float tallest) {
  ImGui::SetNextWindowPos(im(glm::round(place)), ImGuiCond_Always, im(pivot));
  ImGui::SetNextWindowSize(im(glm::round(size)));
  ImGui::SetNextWindowSizeConstraints({}, {screen.x, std::min(screen.y, tallest)});
  // A software renderer fills a rectangle many times faster than the triangles of a rounded one.
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(renderer, &info);
  const bool square = (info.flags & SDL_RENDERER_SOFTWARE) != 0 && size.y > px(100);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, square ? 0 : ImGui::GetStyle().WindowRounding);
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar();
  const glm::vec2 corner = vec(ImGui::GetWindowPos());
  covered.push_back({corner, corner + vec(ImGui::GetWindowSize())});
}

void Ui::beginBar(const char* id, bool top, float height) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(
      ImGuiStyleVar_WindowPadding,
      {px(10), std::max(0.0F, std::floor((px(height) - ImGui::GetFrameHeight()) / 2))});
  beginPanel(id, {0, top ? clear.low.y : clear.high.y}, {0, top ? 0 : 1}, {screen.x, px(height)},
             ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse |
                 ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar(2);
  (top ? clear.low.y : clear.high.y) += static_cast<int>(top ? px(height) : -px(height));
}

bool Ui::beginMenu(const char* id, bool opens, float leftwards) const {
  if (opens) ImGui::OpenPopup(id);
  const glm::vec2 under(ImGui::GetItemRectMin().x - px(leftwards),
                        ImGui::GetItemRectMax().y + px(6));
  ImGui::SetNextWindowPos(
      {std::max(0.0F, std::min(under.x, screen.x - px(310 + leftwards))), under.y});
  ImGui::SetNextWindowSizeConstraints({}, {screen.x, std::min(screen.y, aboveNotices) - under.y});
  return ImGui::BeginPopup(id);
}

void Ui::beginSidePanel(const char* id, float width) {
  const bool first = clear.high.x >= static_cast<int>(screen.x);
  if (first && panels.haveKeys && panels.dialog == Dialog::None && !ImGui::GetIO().NavActive)
    ImGui::SetNextWindowFocus();
  if (narrow) {
    const int height = clear.size().y / 2;
    beginPanel(id, {0, clear.high.y}, {0, 1}, {screen.x, height});
    clear.high.y -= height;
    return;
  }
  beginPanel(id, glm::vec2(clear.high.x, clear.low.y) + glm::vec2(-px(8), px(4)), {1, 0},
             {px(width), static_cast<float>(clear.size().y) - px(8)});
  clear.high.x -= static_cast<int>(px(width + 8));
}

bool Ui::button(const std::string& caption, Look look, Colour colour, float width) const {
  const bool bold = look == Look::Bold;
  const Colour face = bold ? palette::gold : look == Look::Chosen ? theme::chosen : theme::raised;
  ImGui::PushStyleColor(ImGuiCol_Button,
                        ink(face, look == Look::Quiet || look == Look::Disabled ? 0 : 255));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        ink(mixed(face, 0xC0D0FF, 40), look == Look::Disabled ? 0 : 255));
  ImGui::PushStyleColor(ImGuiCol_Text, ink(bold                     ? 0x241A04
                                           : look == Look::Disabled ? theme::faint
                                                                    : colour));
  const float fitted = std::max(px(36), ImGui::CalcTextSize(caption.c_str(), nullptr, true).x +
                                            2 * ImGui::GetStyle().FramePadding.x);
  const bool pressed = ImGui::Button(caption.c_str(), {width == 0 ? fitted : width, 0});
  ImGui::PopStyleColor(3);
  return pressed;
}

void Ui::command(const Command& command, const std::string& caption, Look look, Colour colour,
                 float width) {
  if (button(caption, look, colour, width)) command.run(workspace_);
  remember(command.id);
  if (ImGui::IsItemHovered()) tooltip(command.name, key(command));
}

void Ui::tooltip(std::string_view tip, std::string_view keys) {
  // With a finger, a long press shows it.
  constexpr float longPress = 0.4F;
  if (!ImGui::IsItemHovered() || (touched() && ImGui::GetIO().MouseDownDuration[0] < longPress))
    return;
  ImGui::BeginTooltip();
  text(tip, theme::text, std::min(px(380), screen.x - px(40)));
  if (!touched() && !keys.empty()) {
    gap(10);
    text(keys, palette::gold);
  }
  ImGui::EndTooltip();
}

glm::vec2 Ui::measure(std::string_view words, float width) {
  const std::string shown = standIns.narrowed(words.substr(0, longestText));
  return vec(ImGui::CalcTextSize(shown.c_str(), nullptr, false, width));
}

void Ui::text(std::string_view words, Colour colour, float width) {
  const std::string shown = standIns.narrowed(words.substr(0, longestText));
  fonts.need(shown);
  ImGui::PushStyleColor(ImGuiCol_Text, ink(colour));
  ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : -1);
  ImGui::TextUnformatted(shown.c_str());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

void Ui::heading(std::string_view words, Colour colour) {
  ImGui::PushFont(fonts.title());
  text(words, colour);
  ImGui::PopFont();
}

void Ui::label(glm::vec2 place, std::string_view words, float width, Colour colour) {
  constexpr std::size_t longest = 600;
  std::string line = standIns.narrowed(words.substr(0, longest));
  std::ranges::replace_if(
      line, [](char letter) { return letter >= 0 && letter < ' '; }, ' ');
  fonts.need(line);
  if (ImGui::CalcTextSize(line.c_str()).x > width) {
    const char* cut = nullptr;
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), width - ImGui::GetFontSize(), 0,
                                    line.c_str(), nullptr, &cut);
    line = std::string(line.c_str(), cut) + "…";
  }
  ImGui::GetWindowDrawList()->AddText(im(glm::round(place)), ink(colour), line.c_str());
}

bool Ui::field(const char* id, const char* hint, std::string& words, ImGuiInputTextFlags flags) {
  const bool result = typing.field(id, hint, words, flags);
  fonts.need(standIns.narrowed(words));
  return result;
}

void Ui::gapBefore(float next) const {
  gap();
  if (ImGui::GetContentRegionAvail().x < px(next)) ImGui::NewLine();
}

bool Ui::choice(const char* id, int& chosen, std::span<const char* const> names) {
  const int before = chosen;
  ImGui::PushID(id);
  for (int number = 0; const char* const name : names) {
    if (number > 0) gap(4);
    if (button(name, number == chosen ? Look::Chosen : Look::Plain)) chosen = number;
    remember(name);
    ++number;
  }
  ImGui::PopID();
  return chosen != before;
}

}  // namespace scree
