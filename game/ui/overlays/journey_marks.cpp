// Where the grain that is pointed at came from, and where it will end.
#include "game/play/frames/game.hpp"
#include "game/ui/overlays/overlays.hpp"

namespace scree {
namespace {

/// Out and then down, as things fall. It stands for the way, and does not trace it.
void drawLeg(const Ui& ui, glm::vec2 from, glm::vec2 to, Colour colour) {
  const glm::vec2 bend = glm::mix((from + to) / 2.0F, glm::vec2(to.x, from.y), 0.6F);
  const int dots = std::min(400, static_cast<int>(glm::distance(from, to) / ui.px(9)));
  ImDrawList& world = *ImGui::GetBackgroundDrawList();
  for (int dot = 1; dot < dots; ++dot) {
    const float part = static_cast<float>(dot) / static_cast<float>(dots);
    const ImVec2 place = im(glm::mix(glm::mix(from, bend, part), glm::mix(bend, to, part), part));
    world.AddCircleFilled(place, ui.px(3), ink(theme::panel, 170));
    world.AddCircleFilled(place, ui.px(2), ink(colour));
  }
}

void drawStop(const Ui& ui, glm::vec2 place, const char* words, Colour colour, bool wordsAbove) {
  ImDrawList& world = *ImGui::GetBackgroundDrawList();
  world.AddCircle(im(place), ui.px(8), ink(theme::panel, 200), 0, ui.px(5));
  world.AddCircle(im(place), ui.px(8), ink(colour), 0, ui.px(2));
  if (*words == 0) return;
  const glm::vec2 padding(ui.px(5), ui.px(1));
  const glm::vec2 size = vec(ImGui::CalcTextSize(words)) + 2.0F * padding;
  const glm::vec2 wanted =
      place + glm::vec2(-size.x / 2, wordsAbove ? -ui.px(13) - size.y : ui.px(13));
  const glm::vec2 corner = glm::round(
      glm::max(glm::vec2(ui.clear.low), glm::min(wanted, glm::vec2(ui.clear.high) - size)));
  world.AddRectFilled(im(corner), im(corner + size), ink(theme::panel, 245));
  world.AddText(im(corner + padding), ink(colour), words);
}

}  // namespace

void drawJourney(Ui& ui, const Game& game) {
  const std::optional<Tracer::Trace>& trace = game.world().tracer.trace();
  if (!trace) return;
  const auto pixelOf = [&](const Rect& cells) {
    const Box box = game.world().camera.boxOf(cells);
    return glm::vec2(box.low + box.high) / 2.0F * ui.canvasScale;
  };
  const auto& [from, to] = trace->journey;
  const Rect here{trace->cell, trace->cell};
  const bool hasMoved = from != here;
  const bool stays = to == trace->cell;
  if (hasMoved) {
    drawLeg(ui, pixelOf(from), pixelOf(here), palette::ink);
    drawStop(ui, pixelOf(from), trace->isYetToCome ? "Comes from here" : "Came from here",
             palette::ink, true);
  }
  if (to && !stays) {
    drawLeg(ui, pixelOf(here), pixelOf({*to, *to}), palette::gold);
    drawStop(ui, pixelOf({*to, *to}), "Ends here", palette::gold, false);
  }
  drawStop(ui, pixelOf(here),
           !to        ? "Does not last"
           : !stays   ? ""
           : hasMoved ? "Ends here"
                      : "Stays here",
           !to     ? palette::refusal
           : stays ? palette::gold
                   : palette::light,
           false);
}

}  // namespace scree
