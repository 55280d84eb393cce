#include "game/ui/transport.hpp"

#include <fmt/format.h>

#include "engine/formats/move_text.hpp"

namespace scree {
namespace {

std::string describe(const Session& session, Position position) {
  if (position.move < 0) return "The start";
  const Move* const move = session.timeline().moveAt(position);
  if (move == nullptr) return "The end";
  const std::string number =
      fmt::format("move {} of {}", grouped(position.move + 1), grouped(session.end().move));
  if (const auto* const pour = std::get_if<Pour>(move))
    return fmt::format("Rock {} of {}, in {}", grouped(position.part), grouped(pour->count),
                       number);
  return fmt::format(
      "Before {}: {}", number,
      std::holds_alternative<Stick>(*move) ? formatMove(*move, session.grid().size()) : "painting");
}

}  // namespace

void Transport::measure(const Session& session) {
  if (revision_ == session.revision()) return;
  revision_ = session.revision();
  starts_.assign(1, 0.5);
  for (const Move& move : session.moves()) {
    // A million rocks must not squeeze the sticks out of sight.
    const auto* const pour = std::get_if<Pour>(&move);
    starts_.push_back(
        starts_.back() +
        (pour == nullptr ? 1 : 0.1 * std::pow(static_cast<double>(pour->count), 0.45)));
  }
}

double Transport::partAt(const Session& session, Position position) const {
  if (position.move < 0) return 0;
  const Move* const move = session.timeline().moveAt(position);
  if (move == nullptr) return 1;
  const auto number = static_cast<std::size_t>(position.move);
  return std::lerp(starts_[number], starts_[number + 1],
                   static_cast<double>(position.part) / static_cast<double>(partsOf(*move))) /
         starts_.back();
}

Position Transport::positionAt(const Session& session, double part) const {
  const double place = part * starts_.back();
  const Count number = std::ranges::upper_bound(starts_, place) - starts_.begin() - 1;
  const Move* const move = session.timeline().moveAt({number, 0});
  if (move == nullptr) return {number < 0 && place > starts_.front() / 2 ? 0 : number, 0};
  const auto index = static_cast<std::size_t>(number);
  const Count parts = std::holds_alternative<Pour>(*move) ? partsOf(*move) : 1;
  const Count done = std::llround((place - starts_[index]) / (starts_[index + 1] - starts_[index]) *
                                  static_cast<double>(parts));
  return done == parts ? Position{number + 1, 0} : Position{number, done};
}

void Transport::drawMarks(const Ui& ui, glm::vec2 left, float width) const {
  const Session& session = ui.desk.game.session();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto xOf = [&](double place) {
    return std::floor(left.x + static_cast<float>(place / starts_.back()) * width);
  };
  // Moves that share a pixel share a mark; but a stick shows through a pour.
  std::array<float, 3> drawnTo{-1, -1, -1};
  std::size_t number = 0;
  for (const Move& move : session.moves()) {
    const float from = xOf(starts_[number]);
    const float to = xOf(starts_[++number]);
    const bool pour = std::holds_alternative<Pour>(move);
    const float begin = pour ? from : std::floor((from + to) / 2);
    if (to <= drawnTo[move.index()] || (!pour && begin <= drawnTo[move.index()])) continue;
    const float end = drawnTo[move.index()] = pour ? std::max(to, from + 2) : begin + ui.px(3);
    const float half = ui.px(pour ? 4 : 8);
    const Colour colour = pour                                  ? palette::rock
                          : std::holds_alternative<Stick>(move) ? palette::mineral
                                                                : palette::keep;
    list.AddRectFilled({begin, left.y - half},
                       {end - (end - begin > ui.px(12) ? 2.0F : 0.0F), left.y + half}, ink(colour));
  }
}

void Transport::drawTimeline(Ui& ui, float width) {
  const Session& session = ui.desk.game.session();
  const float inset = ui.px(8);
  const glm::vec2 left =
      vec(ImGui::GetCursorScreenPos()) + glm::vec2(inset, std::floor(ImGui::GetFrameHeight() / 2));
  ImGui::InvisibleButton("timeline", {width, ImGui::GetFrameHeight()});
  width -= 2 * inset;
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    const Position pointed =
        positionAt(session, std::clamp((ImGui::GetIO().MousePos.x - left.x) / width, 0.0F, 1.0F));
    ui.tooltip(session.moves().empty() ? "Your moves will show here. Drag to go through time."
                                       : describe(session, pointed));
    if (ImGui::IsItemActive() && pointed != session.position())
      ui.later([&game = ui.desk.game, pointed] { game.seek(pointed); });
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const glm::vec2 head = glm::round(left + glm::vec2(done(session) * width, 0));
  list.AddRectFilled(im(left - glm::vec2(0, ui.px(2))), im(left + glm::vec2(width, ui.px(2))),
                     ink(theme::faint));
  drawMarks(ui, left, width);
  list.AddRectFilled(im(head - glm::vec2(0, inset)), im(left + glm::vec2(width + ui.px(3), inset)),
                     ink(theme::panel, 150));
  list.AddRectFilled(im(head - glm::vec2(ui.px(3), ui.px(12))),
                     im(head + glm::vec2(ui.px(3), ui.px(12))), ink(theme::text), ui.px(2));
}

void Transport::draw(Ui& ui) {
  const Game& game = ui.desk.game;
  const Session& session = game.session();
  measure(session);
  ui.beginBar("transport", false, 48);
  ui.command(Action::Restart, icon::again);
  ui.gap(2);
  ui.command(Action::Undo, icon::undo, session.canUndo() ? Look::Quiet : Look::Disabled);
  ui.gap(2);
  ui.command(Action::Redo, icon::redo, session.canRedo() ? Look::Quiet : Look::Disabled);
  ui.gap();
  ui.command(Action::Pause, game.paused() ? icon::play : icon::pause,
             game.paused() ? Look::Chosen : Look::Plain, theme::text, ui.px(44));
  ui.gap(2);
  ui.command(Action::Step, icon::step);
  ui.gap(8);
  ui.command(Action::Slower, icon::minus, Look::Quiet, theme::dim, ui.px(32));
  ui.gap(0);
  const std::string speed =
      game.speed() < 1 ? fmt::format("1/{}", 1 / game.speed()) : fmt::format("{}×", game.speed());
  const glm::vec2 slack =
      glm::vec2(ui.px(40), ImGui::GetFrameHeight()) - vec(ImGui::CalcTextSize(speed.c_str()));
  ui.label(vec(ImGui::GetCursorScreenPos()) + slack / 2.0F, speed, ui.px(60));
  ImGui::Dummy({ui.px(40), 1});
  ui.gap(0);
  ui.command(Action::Faster, icon::plus, Look::Quiet, theme::dim, ui.px(32));
  ui.gap(8);
  const float skipWidth = ui.px(160);
  drawTimeline(ui, std::max(ui.px(40), ImGui::GetContentRegionAvail().x - skipWidth - ui.px(12)));
  ui.gap(12);
  ui.command(Action::Skip, fmt::format("{}  Skip  ({})", icon::skip, keyLabel(Action::Skip)),
             game.projector().finished() ? Look::Plain : Look::Bold, palette::gold, skipWidth);
  ImGui::End();
}

}  // namespace scree
