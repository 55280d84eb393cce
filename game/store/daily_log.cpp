#include "game/store/daily_log.hpp"

#include <fmt/core.h>

#include "engine/formats/date_text.hpp"
#include "engine/formats/toml_table.hpp"
#include "engine/world/puzzle.hpp"
#include "game/store/stored_file.hpp"

namespace scree {
namespace {

constexpr int dailyFormat = 1;
constexpr const char* dailyFile = "daily.toml";

void keepDay(DailyLog::Days& days, std::chrono::sys_days date, const DailyLog::Day& day) {
  days.try_emplace(date, day).first->second.onTime |= day.onTime;
}

StoredFile::Parser mergingDaysInto(DailyLog::Days& days) {
  return [&days](std::string_view text, const std::string& name) {
    const toml::table root = parseToml(text, name, dailyFormat);
    const TomlTable table(root, name);
    table.allowOnly({"format", "day"});
    for (const TomlTable& day : table.tables("day")) {
      day.allowOnly({"date", "key", "par", "on_time"});
      const std::optional<Passage> date = day.text("date");
      const std::optional<Passage> key = day.text("key");
      const std::optional<Count> par = day.integer("par", 1, maxActions);
      if (!date || !key || !par) day.fail("date", "a day needs 'date', 'key' and 'par'");
      keepDay(
          days, date->at(date->text, [&] { return parseDate(date->text); }),
          {std::string(key->text), static_cast<int>(*par), day.flag("on_time").value_or(false)});
    }
  };
}

std::string textOfDays(const DailyLog::Days& days) {
  std::string text = fmt::format("format = {}\n", dailyFormat);
  for (const auto& [date, day] : days) {
    text += fmt::format("\n[[day]]\ndate = \"{}\"\nkey = {}\npar = {}\non_time = {}\n",
                        formatDate(date), tomlString(day.key), day.par, day.onTime);
  }
  return text;
}

}  // namespace

DailyLog::DailyLog(const std::filesystem::path& folder, Notices& notices, WriteQueue& writes)
    : file_(folder / dailyFile), writes_(writes) {
  StoredFile(file_).read(notices, mergingDaysInto(days_));
}

void DailyLog::add(std::chrono::sys_days date, const Day& day) {
  keepDay(days_, date, day);
  writes_.submit(dailyFile, [path = file_, known = days_](Notices& told) {
    Days days = known;
    StoredFile(path).update(told, mergingDaysInto(days), [&] { return textOfDays(days); });
  });
}

int DailyLog::streak(std::chrono::sys_days today) const {
  const auto isOnTime = [&](std::chrono::sys_days date) {
    const auto day = days_.find(date);
    return day != days_.end() && day->second.onTime;
  };
  int length = isOnTime(today) ? 1 : 0;
  for (std::chrono::days back(1); isOnTime(today - back); ++back) ++length;
  return length;
}

int DailyLog::longestStreak() const {
  int longest = 0;
  int length = 0;
  for (std::chrono::sys_days last; const auto& [date, day] : days_) {
    const bool follows = date == std::exchange(last, date) + std::chrono::days(1);
    length = day.onTime ? 1 + (follows ? length : 0) : 0;
    longest = std::max(longest, length);
  }
  return longest;
}

}  // namespace scree
