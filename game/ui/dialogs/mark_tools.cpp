#include "game/ui/dialogs/mark_tools.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "game/media/word_room.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {
namespace {

/// Of each of `count` items that share a row.
float shareOfTheRow(const Ui& ui, int count) {
  const auto items = static_cast<float>(count);
  return std::floor((ImGui::GetContentRegionAvail().x - ui.px(4) * (items - 1)) / items);
}

bool sizeSlider(Ui& ui, float& percent, float least, float most) {
  ImGui::SetNextItemWidth(-1);
  const bool changed =
      ImGui::SliderFloat("##size", &percent, least, most, "Size %.0f%%",
                         ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  ui.remember("mark_size");
  return changed;
}

template <class Kind>
void drawSizeOfTheLast(Ui& ui, MarkSheet& sheet) {
  const Kind* const mark = sheet.last<Kind>();
  if (mark == nullptr) return;
  if (float percent = 100 * mark->placing.size; sizeSlider(ui, percent, 10, 400))
    sheet.changeLast<Kind>().placing.size = percent / 100;
}

template <class Kind>
void moveTheLast(MarkSheet& sheet, glm::vec2 by) {
  if (sheet.last<Kind>() == nullptr) return;
  glm::vec2& middle = sheet.changeLast<Kind>().placing.middle;
  middle = glm::clamp(middle + by, -2.0F, 3.0F);
}

}  // namespace

void MarkTools::drawChoice(Ui& ui, MarkSheet& sheet) {
  const float width = shareOfTheRow(ui, 4);
  for (const auto& [tool, glyph, name] : {std::tuple(Tool::Brush, icon::brush, "Brush"),
                                          std::tuple(Tool::Words, icon::words, "Words"),
                                          std::tuple(Tool::Picture, icon::image, "Picture")}) {
    if (ui.button(captioned(glyph, name), chosenIf(tool == tool_), theme::text, width)) {
      tool_ = tool;
      startsTyping_ = tool == Tool::Words && sheet.last<WordsMark>() == nullptr;
    }
    ui.remember(name);
    ui.gap(4);
  }
  if (ui.button(captioned(icon::undo, "Undo"), sheet.canUndo() ? Look::Quiet : Look::Disabled,
                theme::text, width))
    sheet.undo();
  ui.remember("undo_mark");
}

/// Returns whether one was chosen.
bool MarkTools::drawColours(Ui& ui) {
  constexpr int inARow = 8;
  const glm::vec2 size(shareOfTheRow(ui, inARow + 1), ImGui::GetFrameHeight());
  bool chosen = false;
  for (int number = 0; const Colour colour : palette::dyes) {
    if (number % inARow != 0) ui.gap(4);
    ImGui::PushID(number);
    const bool pressed = ImGui::Button("##swatch", im(size));
    ImGui::PopID();
    ui.remember("swatch " + std::to_string(number++));
    if (pressed) colour_ = colour;
    chosen |= pressed;
    const glm::vec2 corner = vec(ImGui::GetItemRectMin());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (colour == colour_) list.AddRectFilled(im(corner), im(corner + size), ink(theme::text));
    list.AddRectFilled(im(corner + ui.px(2)), im(corner + size - ui.px(2)), ink(theme::raised));
    list.AddRectFilled(im(corner + ui.px(4)), im(corner + size - ui.px(4)), ink(colour));
  }
  ui.gap(4);
  if (ui.button("…", Look::Plain, theme::text, size.x)) ImGui::OpenPopup("any colour");
  ui.tooltip("Any colour");
  if (!ImGui::BeginPopup("any colour")) return chosen;
  glm::vec3 channels = glm::vec3(channelsOf(colour_)) / 255.0F;
  ImGui::SetNextItemWidth(ui.px(240));
  if (ImGui::ColorPicker3("##picker", glm::value_ptr(channels),
                          ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                              ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions)) {
    const glm::ivec3 picked = glm::round(glm::clamp(channels, 0.0F, 1.0F) * 255.0F);
    colour_ = static_cast<Colour>(picked.x << 16 | picked.y << 8 | picked.z);
    chosen = true;
  }
  ImGui::EndPopup();
  return chosen;
}

void MarkTools::drawWords(Ui& ui, MarkSheet& sheet, const Ending& ending) {
  const auto addWords = [&](Placing placing) {
    sheet.change().emplace_back(
        WordsMark{"", std::make_shared<Canvas>(glm::ivec2(1)), placing, dyeOf(colour_)});
  };
  std::string text = sheet.last<WordsMark>() != nullptr ? sheet.last<WordsMark>()->text : "";
  ImGui::SetNextItemWidth(-ui.px(44));
  if (std::exchange(startsTyping_, false)) imgui_bridge::focusNextItem();
  const bool typed = ui.field("##words", "Type, then drag the words into place", text);
  ui.remember("words");
  if (typed) {
    const bool first = sheet.last<WordsMark>() == nullptr;
    if (first) addWords({});
    auto& words = sheet.changeLast<WordsMark>();
    const auto room = [&] { return roomForWords(words.lettering->size(), ending, sheet.frame); };
    const bool placedByHand = !first && words.placing != room();
    words.lettering =
        std::make_shared<Canvas>(lettering_.of(text, {sheet.frame.width(), sheet.frame.height()}));
    words.text = text;
    if (!placedByHand) words.placing = room();
  }
  ui.gap(4);
  if (ui.button(icon::plus, text.empty() ? Look::Disabled : Look::Plain, theme::text, -1) &&
      !text.empty()) {
    addWords({{0.5F, 0.25F}, 0.4F});
    startsTyping_ = true;
  }
  ui.tooltip("More words, in another place");
  drawSizeOfTheLast<WordsMark>(ui, sheet);
  if (drawColours(ui) && sheet.last<WordsMark>() != nullptr)
    sheet.changeLast<WordsMark>().dye = dyeOf(colour_);
}

MarkTools::Request MarkTools::drawPicture(Ui& ui, MarkSheet& sheet) {
  const bool laid = sheet.last<PictureMark>() != nullptr;
  const float width = shareOfTheRow(ui, 2);
  Request request = Request::Nothing;
  if (ui.button(captioned(icon::folder, laid ? "Another picture…" : "Choose a picture…"),
                Look::Plain, theme::text, width))
    request = Request::ChooseAPicture;
  ui.remember("choose_a_picture");
  ui.gap(4);
  if (ui.button(captioned(icon::copy, "Paste one"), Look::Plain, theme::text, width))
    request = Request::Paste;
  drawSizeOfTheLast<PictureMark>(ui, sheet);
  ui.paragraph(laid           ? "Drag the picture to move it."
               : ui.touched() ? "It is laid over the heap."
                              : "You can also drop one on the window.");
  return request;
}

MarkTools::Request MarkTools::draw(Ui& ui, MarkSheet& sheet, const Ending& ending) {
  drawChoice(ui, sheet);
  if (tool_ == Tool::Picture) return drawPicture(ui, sheet);
  if (tool_ == Tool::Words) {
    drawWords(ui, sheet, ending);
  } else {
    sizeSlider(ui, brushWidth_, 1, 100);
    drawColours(ui);
  }
  return Request::Nothing;
}

void MarkTools::drag(MarkSheet& sheet, std::optional<glm::vec2> place) {
  const std::optional<glm::vec2> before = std::exchange(lastPlace_, place);
  if (!place || place == before) return;
  if (tool_ == Tool::Brush) {
    if (!before || !sheet.inAGesture())
      sheet.change().emplace_back(BrushMark{{}, brushWidth_ / 100, dyeOf(colour_)});
    sheet.changeLast<BrushMark>().points.push_back(*place);
  } else if (before) {
    tool_ == Tool::Words ? moveTheLast<WordsMark>(sheet, *place - *before)
                         : moveTheLast<PictureMark>(sheet, *place - *before);
  }
}

void MarkTools::lay(MarkSheet& sheet, std::shared_ptr<const Canvas> picture) {
  sheet.endGesture();
  if (sheet.last<PictureMark>() == nullptr) sheet.change().emplace_back(PictureMark{});
  sheet.changeLast<PictureMark>() = {std::move(picture), {}};
  sheet.endGesture();
  tool_ = Tool::Picture;
  constexpr Colour nearlyWhite = 0xF4F0E6;
  if (colour_ == firstColour) colour_ = nearlyWhite;
}

}  // namespace scree
