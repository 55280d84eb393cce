// A puzzle's budget and goals, with live progress.
#include <fmt/core.h>

#include "engine/formats/move_text.hpp"
#include "engine/puzzle/ink.hpp"
#include "game/play/tools/toolbox.hpp"
#include "game/play/worker/playthrough.hpp"
#include "game/store/records.hpp"
#include "game/ui/bars/bars.hpp"

namespace scree {
namespace {

struct Phrase {
  std::string words;
  Colour colour;
};

Phrase rulesOf(const AttemptState& attempt, const MaterialTable& materials) {
  const Budget& budget = attempt.budget;
  std::string rules = budget.par ? fmt::format("par {}", *budget.par) : "";
  if (budget.par && attempt.board) {
    rules = fmt::format("{0}{0}{0} for {1} or less  ·  least known {2}", icon::star,
                        mostForStars(budget, 3), *budget.par);
  }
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
  if (budget.heavies > 0) add(counted(attempt.sticksLeft[3], "heavy stick"));
  if (budget.pour > 0) {
    const std::string& name = materials[budget.material].name;
    add(budget.material == defaultGrain
            ? counted(budget.pour, name) + " a pour"
            : fmt::format("{} of {} a pour", grouped(budget.pour), name));
  }
  if (!budget.preview) add("no preview");
  return {rules, theme::dim};
}

/// How each goal stands.
std::vector<Phrase> surveyGoals(const Game& game) {
  const WorldState& state = game.state();
  // While a drawing waits to run, what matters is what the goals will hold.
  const FinalState* const ending =
      state.isDrawnOn() && state.paused ? game.world().ending.shown() : nullptr;
  std::vector<Phrase> phrases;
  for (const ShownGoal& shown : *state.goals) {
    const std::optional<GoalProgress> foretold =
        ending != nullptr ? ending->goal(phrases.size()) : std::nullopt;
    const GoalProgress progress = foretold ? *foretold : shown.progressIn(game.stage());
    const std::string status = fmt::format(
        "{} {}/{}", captionOf(shown.goal, state.materials()),
        grouped(state.isDrawnOn() ? progress.have : std::min(progress.have, progress.need)),
        grouped(progress.need));
    const char* const mark = progress.met()                      ? icon::check
                             : shown.goal.kind == GoalKind::Keep ? icon::close
                             : foretold                          ? icon::ending
                                                                 : icon::rectangle;
    phrases.push_back({captioned(mark, status.c_str()), colourOf(shown.goal, progress)});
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

/// A gauge, with a notch where the third star is lost and one where the second is.
void drawInkUsed(Ui& ui, const Budget& budget, Count used) {
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos()) + glm::vec2(0, ui.px(2));
  const glm::vec2 size(ui.px(164), ImGui::GetFrameHeight() - ui.px(4));
  ImGui::Dummy(im(size));
  ui.remember("ink");
  const auto along = [&](Count amount) {
    return std::round(size.x * static_cast<float>(amount) / static_cast<float>(budget.ink));
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(corner), im(corner + size), ink(theme::raised));
  list.AddRectFilled(im(corner), im(corner + glm::vec2(along(used), size.y)),
                     ink(used < budget.ink ? theme::chosen : 0x8A2540));
  for (const int stars : {2, 3}) {
    const glm::vec2 foot = corner + glm::vec2(along(mostForStars(budget, stars)), size.y);
    if (mostForStars(budget, stars) < budget.ink)
      list.AddRectFilled(im(foot - glm::vec2(ui.px(2), ui.px(5))), im(foot), ink(palette::gold));
  }
  ui.label(corner + glm::vec2(ui.px(8), (size.y - ImGui::GetFontSize()) / 2),
           fmt::format("Ink: {} of {}", grouped(used), grouped(budget.ink)), size.x);
}

void drawBest(Ui& ui, Game& game, const Records& records, Notices& notices) {
  const Records::Best* const best = records.find(game.state().attempt->key);
  if (best == nullptr) return;
  ImGui::SameLine(ui.screen.x - ui.px(200));
  if (ui.button(fmt::format("{}  Best: {}", icon::play, best->actions), Look::Quiet, theme::dim,
                ui.px(100))) {
    try {
      game.postAimed([solution = parseMoves({best->solution, "progress.toml"}, game.state().size(),
                                            game.state().materials())](Playthrough& play) {
        play.history().replay(solution);
      });
    } catch (const InputError& error) {
      notices.fail(error.what());
    }
  }
  ui.tooltip("Watch your best solution");
}

}  // namespace

Colour colourOf(const Goal& goal, GoalProgress progress) {
  if (goal.kind == GoalKind::Keep) return progress.met() ? colourOf(goal) : palette::refusal;
  return progress.met() ? palette::success : colourOf(goal);
}

void drawPuzzleBar(Ui& ui, Game& game, const Toolbox& toolbox, const Records& records,
                   Notices& notices) {
  const AttemptState& attempt = *game.state().attempt;
  ui.beginBar("puzzle", true, 38);
  ImGui::SetCursorPosX(ui.px(ui.narrow ? 12 : 16));
  ImGui::AlignTextToFramePadding();
  const int left = attempt.actionsLeft();
  if (attempt.board) {
    drawInkUsed(ui, attempt.budget,
                inkingOf(toolbox.pen.drawing(), *attempt.board, attempt.budget).ink());
  } else {
    ui.text(counted(left, "action") + " left",
            left == 0 && !attempt.won ? palette::refusal : theme::text);
  }
  std::vector<Phrase> phrases = surveyGoals(game);
  phrases.insert(phrases.begin(), rulesOf(attempt, game.state().materials()));
  float end = ImGui::GetItemRectMax().x;
  for (const Phrase& phrase : phrases)
    end += ImGui::CalcTextSize(phrase.words.c_str()).x + ui.px(22);
  const bool inOneLine = end < ui.screen.x - ui.px(200);
  for (const Phrase& phrase : inOneLine ? std::span(phrases) : std::span<Phrase>()) {
    ui.gap(&phrase == phrases.data() ? 10 : 22);
    ui.text(phrase.words, phrase.colour);
  }
  drawBest(ui, game, records, notices);
  ImGui::SameLine(ui.screen.x - ui.px(94));
  ui.command(Action::Hint,
             game.world().hints.thinking() ? "Thinking" : fmt::format("{}  Hint", icon::hint),
             Look::Plain, palette::gold, ui.px(84));
  ImGui::End();
  if (!inOneLine) drawInLines(ui, phrases);
}

}  // namespace scree
