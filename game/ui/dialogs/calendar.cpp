#include "game/ui/dialogs/calendar.hpp"

#include <fmt/core.h>

#include "engine/formats/date_text.hpp"
#include "engine/formats/text.hpp"
#include "game/play/workspace/dailies.hpp"
#include "game/view/icons.hpp"

namespace scree {

void Calendar::drawToday(Ui& ui, std::chrono::sys_days today, float width) {
  const bool solved = dailies_.starsOn(today) > 0;
  if (ui.button(
          captioned(icon::calendar, solved ? "Today's puzzle: solved" : "Play today's puzzle"),
          solved ? Look::Plain : Look::Bold, palette::gold, width))
    dailies_.open(today, ui.panels.closingTheDialog());
  ui.remember("today");
  const DailyLog& log = dailies_.log();
  ui.text(fmt::format("{}  Streak: {}", icon::fire, counted(log.streak(today), "day")),
          log.streak(today) > 0 ? palette::gold : theme::dim);
  ui.gap();
  ui.text("Longest: " + counted(log.longestStreak(), "day"), theme::dim);
  ui.text("Everyone gets the same one. They grow harder from Monday to Sunday.", theme::dim, width);
}

void Calendar::drawDay(Ui& ui, std::chrono::sys_days date, std::chrono::sys_days today,
                       glm::vec2 size) {
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  const auto logged = dailies_.log().days().find(date);
  const bool onTime = logged != dailies_.log().days().end() && logged->second.onTime;
  const std::string name = formatDate(date);
  ImGui::PushStyleColor(ImGuiCol_Button, ink(onTime ? theme::chosen : theme::raised));
  ImGui::BeginDisabled(date > today);
  if (ImGui::Button(("##" + name).c_str(), im(size)))
    dailies_.open(date, ui.panels.closingTheDialog());
  ImGui::EndDisabled();
  ImGui::PopStyleColor();
  ui.remember(name);
  if (date == today)
    ImGui::GetWindowDrawList()->AddRect(im(corner), im(corner + size), ink(palette::gold), ui.px(4),
                                        0, ui.px(2));
  ui.label(corner + ui.px(5), std::to_string(unsigned{std::chrono::year_month_day(date).day()}),
           size.x, date > today ? theme::faint : theme::text);
  for (int star = 0; star < dailies_.starsOn(date); ++star) {
    ui.label(
        corner + glm::vec2(ui.px(2) + ui.px(14) * static_cast<float>(star), size.y - ui.px(22)),
        icon::star, ui.px(30), palette::gold);
  }
}

void Calendar::draw(Ui& ui) {
  using namespace std::chrono;
  constexpr std::array monthNames{"January",   "February", "March",    "April",
                                  "May",       "June",     "July",     "August",
                                  "September", "October",  "November", "December"};
  constexpr std::array dayNames{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
  const sys_days today = dailies_.today();
  const float gap = ui.px(3);
  const float room = ImGui::GetContentRegionAvail().x;
  const glm::vec2 cell(std::floor((std::min(room, ui.px(520)) - 6 * gap) / 7), ui.px(48));
  const float width = 7 * cell.x + 6 * gap;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::floor((room - width) / 2));
  ImGui::BeginGroup();
  drawToday(ui, today, width);

  if (ui.button(icon::earlier)) ++back_;
  ui.remember("earlier");
  ui.gap(3);
  if (ui.button(icon::later, back_.count() > 0 ? Look::Plain : Look::Disabled) && back_.count() > 0)
    --back_;
  ui.remember("later");
  ui.gap();
  const year_month shown = year_month_day(today).year() / year_month_day(today).month() - back_;
  ui.heading(fmt::format("{} {}", monthNames.at(unsigned{shown.month()} - 1), int{shown.year()}));

  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  for (float across = ui.px(5); const char* const name : dayNames) {
    ui.label(corner + glm::vec2(across, 0), name, cell.x, theme::dim);
    across += cell.x + gap;
  }
  unsigned place = weekday(shown / 1).iso_encoding() - 1;
  for (sys_days date = shown / 1; date <= sys_days(shown / last); date += days(1), ++place) {
    const glm::vec2 offset = glm::vec2(place % 7, place / 7) * (cell + gap);
    ImGui::SetCursorScreenPos(im(corner + offset + glm::vec2(0, ui.px(22))));
    drawDay(ui, date, today, cell);
  }
  ImGui::EndGroup();
}

}  // namespace scree
