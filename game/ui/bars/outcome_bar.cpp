// The bar that ends an attempt at a puzzle.
#include <fmt/core.h>

#include "engine/formats/text.hpp"
#include "game/play/worker/world_state.hpp"
#include "game/store/records.hpp"
#include "game/ui/bars/bars.hpp"

namespace scree {
namespace {

/// A bar whose contents are `wide` in all, and are centred if the screen has room.
void beginOutcome(Ui& ui, float height, float contentHeight, float wide) {
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ink(0x1A1F3A));
  ui.beginBar("outcome", true, height);
  ImGui::PopStyleColor();
  ui.rememberPanel("outcome");
  ImGui::SetCursorPos({std::max(ui.px(12), std::floor((ui.screen.x - ui.px(wide)) / 2)),
                       ui.px((height - contentHeight) / 2)});
}

std::string scoreOf(const AttemptState& attempt) {
  return attempt.board ? "with " + grouped(attempt.score) + " ink"
                       : "in " + counted(attempt.score, "action");
}

std::string verdictOn(const AttemptState& attempt) {
  const Count par = attempt.budget.par.value_or(attempt.score);
  if (attempt.board) {
    return attempt.score <= par ? fmt::format("{} ink, the least known", attempt.score)
                                : fmt::format("{} ink. Least known: {}", attempt.score, par);
  }
  return attempt.score <= par ? "In " + counted(attempt.score, "action")
                              : fmt::format("In {}. It can be done in {}.", attempt.score, par);
}

void drawWin(Ui& ui, Win win, const AttemptState& attempt, float leastHeight) {
  const int stars = starsFor(attempt.budget, attempt.score);
  const float contentHeight = ui.narrow ? 80 : 44;
  beginOutcome(ui, std::max(leastHeight, contentHeight + 8), contentHeight, ui.narrow ? 330 : 600);
  const glm::vec2 corner = vec(ImGui::GetCursorPos());
  ImGui::SetCursorPosY(corner.y + ui.px(3));
  ImGui::PushFont(ui.fonts.huge());
  for (int star = 0; star < 3; ++star) {
    if (star > 0) ui.gap(3);
    ui.text(icon::star, star < stars ? palette::gold : theme::faint);
  }
  ImGui::PopFont();
  ImGui::SetCursorPos(im(corner + glm::vec2(ui.px(140), 0)));
  ui.heading(stars == 3 ? "Perfect!" : "Solved!", palette::gold);
  ImGui::SetCursorPos(im(corner + glm::vec2(ui.px(140), ui.px(25))));
  ui.text(verdictOn(attempt), theme::dim);
  ImGui::SetCursorPos(
      im(corner + (ui.narrow ? glm::vec2(ui.px(40), ui.px(48)) : glm::vec2(ui.px(360), ui.px(7)))));
  if (win.isDaily) {
    ui.command(Action::CopyResult, captioned(icon::copy, "Copy result"), Look::Bold);
    ui.gap(6);
    return ui.command(Action::NextPuzzle, captioned(icon::calendar, "Calendar"), Look::Plain);
  }
  ui.command(Action::Restart, captioned(icon::again, attempt.board ? "Use less" : "Again"),
             Look::Plain);
  ui.gap(6);
  ui.command(Action::NextPuzzle,
             fmt::format("{}  {}", win.hasNextPuzzle ? "Next puzzle" : "All puzzles", icon::next),
             Look::Bold);
}

/// One line of words, with room after it for buttons that are `buttons` wide.
void beginLine(Ui& ui, float height, const std::string& words, Colour colour, float buttons) {
  beginOutcome(ui, height, ImGui::GetFrameHeight() / ui.scale,
               ui.measure(words).x / ui.scale + 14 + buttons);
  ImGui::AlignTextToFramePadding();
  ui.text(words, colour);
  ui.gap();
}

}  // namespace

bool drawOutcome(Ui& ui, const WorldState& state, Win win, float leastHeight) {
  if (!state.attempt || !state.atRest || !(state.attempt->won || state.attempt->lost()))
    return false;
  const AttemptState& attempt = *state.attempt;
  if (attempt.lost() && attempt.board) {
    beginLine(ui, leastHeight, attempt.spoiled ? "That had to stay intact." : "Not there yet.",
              0xFFB0B0, 140);
    ui.command(Action::Restart, captioned(icon::edit, "Keep drawing"), Look::Bold);
  } else if (attempt.lost()) {
    beginLine(ui, leastHeight, attempt.spoiled ? "That had to stay intact." : "Out of actions.",
              0xFFB0B0, 180);
    ui.command(Action::Undo, captioned(icon::undo, "Undo"), Look::Bold);
    ui.gap(6);
    ui.command(Action::Restart, captioned(icon::again, "Restart"), Look::Plain);
  } else if (win.isOwn) {
    drawWin(ui, win, attempt, leastHeight);
  } else {
    beginLine(ui, leastHeight, "A replay: won " + scoreOf(attempt), theme::text, 140);
    ui.command(attempt.board ? Action::Clear : Action::Restart,
               captioned(icon::again, "Try it yourself"), Look::Bold);
  }
  ImGui::End();
  return true;
}

}  // namespace scree
