// A puzzle's budget and goals, with live progress, and the banners that end an attempt.
#include <fmt/format.h>

#include "engine/formats/move_text.hpp"
#include "game/ui/panels.hpp"

namespace scree {
namespace {

struct Phrase {
  std::string words;
  Colour colour;
};

Phrase rulesOf(const AttemptState& attempt) {
  const Budget& budget = attempt.budget;
  std::string rules = budget.par ? fmt::format("par {}", *budget.par) : "";
  const auto add = [&](std::string_view rule) {
    rules += fmt::format("{}{}", rules.empty() ? "" : "  ·  ", rule);
  };
  if (budget.sides == Sides::Left || budget.sides == Sides::Right)
    add(budget.sides == Sides::Left ? "from the left only" : "from the right only");
  if (budget.sides == Sides::Alternate)
    add(attempt.allows(Side::Left) ? "sides alternate: left next" : "sides alternate: right next");
  if (budget.sticks < budget.actions && budget.sticks > 0)
    add(counted(attempt.sticksLeft[0], "stick"));
  if (budget.torches > 0)
    add(fmt::format("{} torch{}", attempt.sticksLeft[1], attempt.sticksLeft[1] == 1 ? "" : "es"));
  if (budget.bombs > 0) add(counted(attempt.sticksLeft[2], "bomb"));
  if (budget.pour > 0) {
    add(budget.material == Cell::Rock ? counted(budget.pour, "rock") + " a pour"
                                      : fmt::format("{} of {} a pour", grouped(budget.pour),
                                                    materialOf(budget.material).name));
  }
  if (!budget.preview) add("no preview");
  return {rules, theme::dim};
}

/// The same words beside the cells, so that no colour has to be matched.
void labelInTheWorld(Ui& ui, const Goal& goal, Colour colour) {
  const char* const caption = captionOf(goal);
  const Box box = ui.workspace.camera().boxOf(goal.cells.front());
  const glm::vec2 size = vec(ImGui::CalcTextSize(caption));
  const glm::vec2 above =
      glm::vec2(static_cast<float>(box.low.x + box.high.x) / 2, box.low.y) * ui.canvasScale;
  const glm::vec2 place = glm::round(above - glm::vec2(size.x / 2, size.y + ui.px(6)));
  ImDrawList& world = *ImGui::GetBackgroundDrawList();
  world.AddRectFilled(im(place - glm::vec2(ui.px(5), ui.px(1))),
                      im(place + size + glm::vec2(ui.px(5), ui.px(2))), ink(theme::panel, 170));
  world.AddText(im(place), ink(colour), caption);
}

/// Labels each goal, and returns how each stands.
std::vector<Phrase> surveyGoals(Ui& ui) {
  std::vector<Phrase> phrases;
  for (const ShownGoal& shown : *ui.workspace.state().goals) {
    const GoalKind kind = shown.goal.kind;
    const GoalProgress progress = shown.progressIn(ui.workspace.game.stage());
    const char* const caption = captionOf(shown.goal);
    const bool keeps = kind == GoalKind::Keep;
    const Colour colour = keeps && !progress.met()   ? palette::refusal
                          : !keeps && progress.met() ? palette::success
                                                     : colourOf(kind);
    const std::string status =
        fmt::format("{} {}/{}", caption, grouped(std::min(progress.have, progress.need)),
                    grouped(progress.need));
    const char* const mark = progress.met() ? icon::check : keeps ? icon::close : icon::rectangle;
    phrases.push_back({captioned(mark, status.c_str()), colour});
    labelInTheWorld(ui, shown.goal, colour);
  }
  return phrases;
}

/// In a bar of as many lines as they need.
void drawInLines(Ui& ui, const std::vector<Phrase>& phrases) {
  const float room = ui.screen.x - ui.px(24);
  std::vector<glm::vec2> corners;
  glm::vec2 end{};
  for (const Phrase& phrase : phrases) {
    const glm::vec2 size = vec(ImGui::CalcTextSize(phrase.words.c_str(), nullptr, false, room));
    const bool fits = end.x > 0 && end.x + ui.px(16) + size.x <= room;
    corners.push_back(fits ? glm::vec2(end.x + ui.px(16), corners.back().y) : glm::vec2(0, end.y));
    end = corners.back() + size + glm::vec2(0, ui.px(3));
  }
  ui.beginBar("goals", true, std::min(end.y / ui.scale, 100.0F) + 3);
  for (std::size_t number = 0; number < phrases.size(); ++number) {
    ImGui::SetCursorPos(im(corners[number] + glm::vec2(ui.px(12), 0)));
    ui.text(phrases[number].words, phrases[number].colour, room);
  }
  ImGui::End();
}

void drawBest(Ui& ui, const AttemptState& attempt) {
  const Records::Best* const best = ui.workspace.records.find(attempt.key);
  if (best == nullptr) return;
  ImGui::SameLine(ui.screen.x - ui.px(200));
  if (ui.button(fmt::format("{}  Best: {}", icon::play, best->actions), Look::Quiet, theme::dim,
                ui.px(100))) {
    try {
      ui.workspace.game.postAimed(
          [solution = parseMoves({best->solution, "progress.toml"}, ui.workspace.state().size())](
              Playthrough& play) { play.replay(solution); });
    } catch (const InputError& error) {
      ui.workspace.notices.fail(error.what());
    }
  }
  ui.tooltip("Watch your best solution");
}

void drawWin(Ui& ui, const AttemptState& attempt) {
  const Count actions = std::ssize(attempt.actions);
  const int stars = starsFor(attempt.budget, actions);
  ui.beginBanner("won");
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ui.px(12));
  ImGui::PushFont(ui.fonts.huge());
  ui.stars(stars);
  ImGui::PopFont();
  ui.gap(18);
  ImGui::BeginGroup();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ui.px(4));
  ui.heading(stars == 3 ? "Perfect!" : "Solved!", palette::gold);
  ui.text(stars == 3 ? "In " + counted(actions, "action")
                     : fmt::format("In {}. It can be done in {}.", actions,
                                   attempt.budget.par.value_or(0)),
          theme::dim);
  ImGui::EndGroup();
  if (!ui.narrow) ui.gap(26);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ui.px(4));
  ImGui::BeginGroup();
  ui.command(Action::Restart, fmt::format("{}  Again", icon::again), Look::Plain);
  ui.gap(6);
  const bool more = ui.workspace.catalogue.puzzleAfter(ui.workspace.state().source).has_value();
  ui.command(Action::NextPuzzle,
             fmt::format("{}  {}", more ? "Next puzzle" : "All puzzles", icon::next), Look::Bold);
  ImGui::EndGroup();
  ImGui::End();
}

void drawLoss(Ui& ui, const AttemptState& attempt) {
  ui.beginBanner("lost");
  ImGui::AlignTextToFramePadding();
  ui.text(attempt.spoiled ? "That had to stay intact." : "Out of actions.", 0xFFB0B0);
  if (!ui.narrow) ui.gap();
  ui.command(Action::Undo, fmt::format("{}  Undo", icon::undo), Look::Bold);
  ui.gap(6);
  ui.command(Action::Restart, fmt::format("{}  Restart", icon::again), Look::Plain);
  ImGui::End();
}

}  // namespace

void drawPuzzleBar(Ui& ui, const AttemptState& attempt) {
  ui.beginBar("puzzle", true, 38);
  ImGui::SetCursorPosX(ui.px(ui.narrow ? 12 : 16));
  ImGui::AlignTextToFramePadding();
  const int left = attempt.actionsLeft();
  ui.text(counted(left, "action") + " left",
          left == 0 && !attempt.won ? palette::refusal : theme::text);
  std::vector<Phrase> phrases = surveyGoals(ui);
  phrases.insert(phrases.begin(), rulesOf(attempt));
  float end = ImGui::GetItemRectMax().x;
  for (const Phrase& phrase : phrases)
    end += ImGui::CalcTextSize(phrase.words.c_str()).x + ui.px(22);
  const bool inOneLine = end < ui.screen.x - ui.px(200);
  for (const Phrase& phrase : inOneLine ? std::span(phrases) : std::span<Phrase>()) {
    ui.gap(&phrase == phrases.data() ? 10 : 22);
    ui.text(phrase.words, phrase.colour);
  }
  drawBest(ui, attempt);
  ImGui::SameLine(ui.screen.x - ui.px(94));
  ui.command(
      Action::Hint,
      ui.workspace.game.world().hints.thinking() ? "Thinking" : fmt::format("{}  Hint", icon::hint),
      Look::Plain, palette::gold, ui.px(84));
  ImGui::End();
  if (!inOneLine) drawInLines(ui, phrases);
  if (ui.workspace.state().showsWin()) drawWin(ui, attempt);
  if (attempt.lost() && ui.workspace.state().atRest) drawLoss(ui, attempt);
}

}  // namespace scree
