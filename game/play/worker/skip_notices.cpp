#include "game/play/worker/skip_notices.hpp"

#include <fmt/core.h>

#include <cmath>

#include "engine/formats/repeat_text.hpp"
#include "engine/formats/text.hpp"
#include "game/playback/stage/moment.hpp"

namespace scree {
namespace {

std::string countedPoured(Count number, const std::set<Cell>& materials,
                          const MaterialTable& table) {
  const Cell first = materials.empty() ? defaultGrain : *materials.begin();
  const auto wet = static_cast<std::size_t>(std::ranges::count_if(materials, isLiquid));
  if (wet > 0 && wet < materials.size()) return grouped(number) + " grains and drops";
  if (first == defaultGrain && materials.size() <= 1) return counted(number, table[first].name);
  const std::string units = counted(number, wet > 0 ? "drop" : "grain");
  return materials.size() > 1 ? units : units + " of " + table[first].name;
}

std::set<Cell> yetToBePoured(const Session& session) {
  std::set<Cell> materials;
  for (Count move = std::max<Count>(0, session.position().move); move < session.end().move;
       ++move) {
    const Move* const next = session.timeline().moveAt({move, 0});
    if (const auto* const pour = std::get_if<Pour>(next)) materials.insert(pour->material);
    if (tapsOf(next) == nullptr) continue;
    for (const Tap& tap : *tapsOf(next)) {
      if (tap.due() > 0) materials.insert(tap.material);
    }
  }
  return materials;
}

/// In the largest unit of which there is at least one: "1 minute", "2.5 hours".
std::string timeInWords(double seconds) {
  const auto [unit, name] = seconds >= 3600 ? std::pair(3600, "hour")
                            : seconds >= 60 ? std::pair(60, "minute")
                                            : std::pair(1, "second");
  const double number = std::round(seconds / unit * 10) / 10;
  return fmt::format("{} {}{}", number, name, number == 1 ? "" : "s");
}

/// " (2 minutes)".
std::string timeOfRounds(Count rounds) {
  const double seconds = static_cast<double>(rounds) / roundsASecond;
  return seconds < 1 ? fmt::format(" ({:.2f} seconds)", seconds)
                     : " (" + timeInWords(seconds) + ")";
}

}  // namespace

SkipNotice::SkipNotice(const Session& session)
    : session_(session),
      before_(session.timeline().simulation().tally()),
      poured_(yetToBePoured(session)) {}

std::string SkipNotice::whatWasPlayed() const {
  const Tally& after = session_.timeline().simulation().tally();
  std::string done;
  if (after.rocksPlaced > before_.rocksPlaced) {
    done = countedPoured(after.rocksPlaced - before_.rocksPlaced, poured_,
                         session_.level().materials());
  }
  if (after.sticks > before_.sticks)
    done += (done.empty() ? "" : " and ") + counted(after.sticks - before_.sticks, "stick");
  return done;
}

std::string SkipNotice::howItRepeats() const {
  const Repeat& repeat = session_.timeline().simulation().ledger().repeat;
  if (repeat.placedByThen <= before_.rocksPlaced) return {};
  std::string sentence = sentenceOn(repeat);
  sentence.front() = static_cast<char>(std::toupper(sentence.front()));
  return ". " + sentence + (repeat.ofTaps ? timeOfRounds(repeat.period) : "") + ".";
}

std::string SkipNotice::atTheEnd(double seconds) const {
  const std::string done = whatWasPlayed();
  const double milliseconds = seconds * 1000;
  std::string text = fmt::format("{} in {:.{}f} ms", done.empty() ? "Settled" : done,
                                 std::max(milliseconds, 0.1), milliseconds < 10 ? 1 : 0);
  const Count blocked =
      session_.timeline().simulation().tally().rocksBlocked - before_.rocksBlocked;
  if (blocked > 0) text += fmt::format(" ({} blocked)", grouped(blocked));
  const std::string repeats = howItRepeats();
  const bool tapsAreDone =
      !repeats.empty() && session_.timeline().simulation().ledger().repeat.ofTaps;
  return text + repeats + (tapsAreDone ? " Any act starts them again." : "");
}

std::string SkipNotice::ahead(std::chrono::seconds time, bool finished) const {
  const std::string span = timeInWords(static_cast<double>(time.count()));
  const std::string done = whatWasPlayed();
  return (finished ? "Skipped to the end" : "Skipped " + span) + (done.empty() ? "" : ": " + done) +
         howItRepeats();
}

std::string describeStop(const NoEndInSight& stop) {
  if (!stop.ofTaps) {
    return fmt::format(
        "Stopped after {} of this pour, which keeps being used up and has not repeated. Skip goes "
        "on from here.",
        grouped(stop.played));
  }
  return fmt::format(
      "Stopped at round {}{}: these taps keep being used up, and have not repeated. Skip goes on "
      "from here.",
      grouped(stop.played), timeOfRounds(stop.played));
}

}  // namespace scree
