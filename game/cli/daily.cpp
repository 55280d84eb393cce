// scree-cli daily: the puzzle of a date, as a level.
#include "engine/daily/daily.hpp"

#include "engine/formats/date_text.hpp"
#include "engine/formats/level_file.hpp"
#include "game/cli/commands.hpp"

namespace scree::cli {

int runDaily(const std::string& date) {
  writeStandardOutput(formatLevel(dailyPuzzle(parseDate(date))));
  return 0;
}

}  // namespace scree::cli
