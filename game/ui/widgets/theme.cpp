#include "game/ui/widgets/theme.hpp"

namespace scree {

void applyTheme(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {14, 12};
  style.FramePadding = {10, 7};
  style.ItemSpacing = {6, 8};
  style.WindowRounding = style.PopupRounding = 10;
  style.FrameRounding = style.GrabRounding = style.ChildRounding = style.ScrollbarRounding = 6;
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.WindowMinSize = {4, 4};
  style.GrabMinSize = 8;
  style.ScrollbarSize = 12;
  // That needs filtered textures, which SDL's software renderer lacks.
  style.AntiAliasedLinesUseTex = false;
  style.ScaleAllSizes(scale);

  const auto set = [&](std::initializer_list<ImGuiCol> roles, Colour colour, unsigned alpha = 255) {
    for (const ImGuiCol role : roles) style.Colors[role] = ImColor(ink(colour, alpha));
  };
  set({ImGuiCol_Text}, theme::text);
  set({ImGuiCol_TextDisabled}, theme::dim);
  set({ImGuiCol_WindowBg}, theme::panel);
  set({ImGuiCol_PopupBg}, 0x1A1F3A);
  set({ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg}, 0, 0);
  set({ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Header}, theme::raised);
  set({ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered,
       ImGuiCol_FrameBgActive, ImGuiCol_ScrollbarGrab, ImGuiCol_Separator, ImGuiCol_Border},
      theme::hovered);
  set({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg}, theme::chosen);
  set({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram}, 0x22848E);
  set({ImGuiCol_CheckMark, ImGuiCol_PlotLines}, palette::mineral);
  set({ImGuiCol_NavHighlight}, palette::gold);
  ImGui::GetStyle() = style;
}

}  // namespace scree
