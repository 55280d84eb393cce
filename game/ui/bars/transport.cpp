// The bar along the bottom: undo, play, speed, the timeline and skip.
#include <fmt/core.h>

#include "engine/formats/move_text.hpp"
#include "engine/world/match.hpp"
#include "game/play/frames/game.hpp"
#include "game/ui/bars/bars.hpp"

namespace scree {
namespace {

std::string describe(const WorldState& state, Moment moment) {
  const Position position = moment.position;
  if (position.move < 0) return moment.into > 0 ? "The level settles" : "The start";
  const char* const when = moment.into > 0 ? "During" : "Before";
  const Move* const move = state.timeline->moveAt(position);
  if (move == nullptr) return "The end";
  const std::string number =
      fmt::format("move {} of {}", grouped(position.move + 1), grouped(state.end().move));
  return detail::match(
      *move,
      [&](const Stick& stick) {
        return fmt::format("{} {}: {}", when, number,
                           formatMove(stick, state.size(), state.materials()));
      },
      [&](const Pour& pour) {
        return fmt::format("{} {} of {}, in {}", isLiquid(pour.material) ? "Drop" : "Rock",
                           grouped(position.part), grouped(pour.count), number);
      },
      [&](const TapRun&) {
        return fmt::format("Taps, {} s into {}", grouped(position.part / roundsASecond), number);
      },
      [&](const NewRules& rules) {
        return fmt::format(
            "{} {}: {}", when, number,
            rules.pieces ? formatMove(rules, state.size(), state.materials()) : "new rules");
      },
      [&](const Paint&) {
        const bool stick = TimelineMap::kindOf(*move) == TimelineMap::Kind::Stick;
        return fmt::format("{} {}: {}", when, number, stick ? "a stick" : "painting");
      });
}

void drawMarks(const Ui& ui, const Game& game, glm::vec2 left, float width) {
  using Kind = TimelineMap::Kind;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  // Moves that share a pixel share a mark; but a stick shows through a pour.
  std::array<float, 3> drawnTo{-1, -1, -1};
  for (const TimelineMap::Mark& mark : game.state().timeline->marks()) {
    const float from = std::floor(left.x + mark.from * width);
    const float to = std::floor(left.x + mark.to * width);
    const bool pour = mark.kind == Kind::Pour;
    const float begin = pour ? from : std::floor((from + to) / 2);
    float& end = drawnTo.at(static_cast<std::size_t>(mark.kind));
    if (to <= end || (!pour && begin <= end)) continue;
    end = pour ? std::max(to, from + 2) : begin + ui.px(3);
    const float half = ui.px(pour ? 4 : 8);
    const Colour colour = pour                       ? palette::rock
                          : mark.kind == Kind::Stick ? palette::mineral
                                                     : palette::keep;
    list.AddRectFilled({begin, left.y - half},
                       {end - (end - begin > ui.px(12) ? 2.0F : 0.0F), left.y + half}, ink(colour));
  }
}

void drawTimeline(Ui& ui, Game& game, float width) {
  const WorldState& state = game.state();
  const float inset = ui.px(8);
  const glm::vec2 left =
      vec(ImGui::GetCursorScreenPos()) + glm::vec2(inset, std::floor(ImGui::GetFrameHeight() / 2));
  ImGui::InvisibleButton("timeline", {width, ImGui::GetFrameHeight()});
  ui.remember("timeline");
  width -= 2 * inset;
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    const Moment pointed = state.timeline->momentAt(
        std::clamp((ImGui::GetIO().MousePos.x - left.x) / width, 0.0F, 1.0F));
    ui.tooltip(state.moves->empty() ? "Your moves will show here. Drag to go through time."
                                    : describe(state, pointed));
    // A seek that was cancelled is not tried again until the mouse moves.
    const bool dragged = ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0;
    if (ImGui::IsItemActive() && dragged) game.seek(pointed);
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const glm::vec2 head =
      glm::round(left + glm::vec2(state.timeline->placeOf(state.shown) * width, 0));
  list.AddRectFilled(im(left - glm::vec2(0, ui.px(2))), im(left + glm::vec2(width, ui.px(2))),
                     ink(theme::faint));
  drawMarks(ui, game, left, width);
  list.AddRectFilled(im(head - glm::vec2(0, inset)), im(left + glm::vec2(width + ui.px(3), inset)),
                     ink(theme::panel, 150));
  list.AddRectFilled(im(head - glm::vec2(ui.px(3), ui.px(12))),
                     im(head + glm::vec2(ui.px(3), ui.px(12))), ink(theme::text), ui.px(2));
}

void drawSpeed(Ui& ui, const Game& game) {
  const double factor = game.speed();
  ui.command(Action::Slower, icon::minus, Look::Quiet, theme::dim, ui.px(32));
  ui.gap(0);
  const std::string speed =
      factor < 1 ? fmt::format("1/{}", 1 / factor) : fmt::format("{}×", factor);
  const glm::vec2 slack =
      glm::vec2(ui.px(40), ImGui::GetFrameHeight()) - vec(ImGui::CalcTextSize(speed.c_str()));
  ui.label(vec(ImGui::GetCursorScreenPos()) + slack / 2.0F, speed, ui.px(60));
  ImGui::Dummy({ui.px(40), 1});
  ui.gap(0);
  ui.command(Action::Faster, icon::plus, Look::Quiet, theme::dim, ui.px(32));
}

/// Its menu opens upwards, and clear of the notices, which would cover it.
void drawSkipAhead(Ui& ui, float width) {
  if (ui.button(icon::more, Look::Plain, palette::gold, width)) ImGui::OpenPopup("skip_ahead");
  ui.remember("skip_ahead");
  ui.tooltip("Skip a second, a minute or an hour");
  const float bottom = std::min(ImGui::GetItemRectMin().y, ui.aboveNotices) - ui.px(6);
  ImGui::SetNextWindowPos({ImGui::GetItemRectMax().x, bottom}, ImGuiCond_Always, {1, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(6), ui.px(ui.touched() ? 18 : 8)});
  if (ImGui::BeginPopup("skip_ahead")) {
    for (const Action action : {Action::SkipASecond, Action::SkipAMinute, Action::SkipAnHour}) {
      if (ImGui::MenuItem(commandFor(action).name, ui.key(action).c_str())) ui.run(action);
      ui.remember(commandFor(action).id);
    }
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
}

void drawSkip(Ui& ui, const Game& game, float width) {
  const float forMenu = ui.px(36);
  ui.command(Action::Skip, ui.withKey(captioned(icon::skip, "Skip"), Action::Skip),
             game.state().finished ? Look::Plain : Look::Bold, palette::gold,
             width - forMenu - ui.px(2));
  ui.gap(2);
  drawSkipAhead(ui, forMenu);
}

}  // namespace

void drawForesights(Ui& ui, Foresights on) {
  ui.command(Action::LiveEnding, icon::ending, chosenIf(on.ending), theme::text, ui.px(36));
  ui.gap(2);
  ui.command(Action::Trace, icon::journey, chosenIf(on.journeys), theme::text, ui.px(36));
}

void drawTransport(Ui& ui, Game& game, Foresights on) {
  const WorldState& state = game.state();
  ui.beginBar("transport", false, 48);
  ui.command(Action::Restart, icon::again);
  ui.gap(2);
  ui.command(Action::Undo, icon::undo, state.canUndo ? Look::Quiet : Look::Disabled);
  ui.gap(2);
  ui.command(Action::Redo, icon::redo, state.canRedo ? Look::Quiet : Look::Disabled);
  ui.gap();
  ui.command(Action::Pause, state.paused ? icon::play : icon::pause,
             state.paused ? Look::Chosen : Look::Plain, theme::text, ui.px(44));
  ui.gap(2);
  ui.command(Action::Step, icon::step);
  ui.gap(8);
  if (ui.narrow) {
    drawSkip(ui, game, ImGui::GetContentRegionAvail().x);
    ImGui::End();
    ui.beginBar("time", false, 40);
  }
  drawSpeed(ui, game);
  ui.gap(8);
  const float forSkip = ui.narrow ? 0 : ui.px(284);
  drawTimeline(ui, game, std::max(ui.px(40), ImGui::GetContentRegionAvail().x - forSkip));
  if (!ui.narrow) {
    ui.gap(8);
    drawForesights(ui, on);
    ui.gap(12);
    drawSkip(ui, game, ui.px(190));
  }
  ImGui::End();
}

}  // namespace scree
