// The daily puzzles that the player has opened, kept in daily.toml. Their solutions are among the
// records, like any other puzzle's.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>

#include "game/store/write_queue.hpp"

namespace scree {

class DailyLog {
 public:
  struct Day {
    /// Its puzzle's key among the records.
    std::string key;
    int par = 0;
    /// It was solved on its own date, and so counts for a streak.
    bool onTime = false;
  };
  using Days = std::map<std::chrono::sys_days, Day>;

  DailyLog(const std::filesystem::path& folder, Notices& notices, WriteQueue& writes);

  const Days& days() const { return days_; }
  /// A day that was on time stays so.
  void add(std::chrono::sys_days date, const Day& day);
  /// How many days in a row have been solved on time. `today` breaks no streak until it is over.
  int streak(std::chrono::sys_days today) const;
  int longestStreak() const;

 private:
  std::filesystem::path file_;
  WriteQueue& writes_;
  Days days_;
};

}  // namespace scree
