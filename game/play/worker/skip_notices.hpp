// What the player is told about a skip.
#pragma once

#include <chrono>
#include <set>

#include "engine/session/session.hpp"

namespace scree {

/// Is made before a skip, and asked after it.
class SkipNotice {
 public:
  explicit SkipNotice(const Session& session);

  /// For a skip to the end, which took `seconds` of work.
  std::string atTheEnd(double seconds) const;
  /// For a skip ahead by `time`, which may have `finished` all that was to play.
  std::string ahead(std::chrono::seconds time, bool finished) const;

 private:
  std::string whatWasPlayed() const;
  std::string howItRepeats() const;

  const Session& session_;
  Tally before_;
  std::set<Cell> poured_;
};

std::string describeStop(const NoEndInSight& stop);

}  // namespace scree
