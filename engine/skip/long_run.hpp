// Taps or a pour in a world that can use up what they give, so that they might go on for ever.
// Once the world recurs, whole periods are counted instead of played.
#pragma once

#include "engine/skip/patience.hpp"
#include "engine/skip/simulation.hpp"

namespace scree {

/// It lasts from call to call, for as long as nothing else changes the world.
class Simulation::LongRun {
 public:
  /// Of `pour`, whatever its count; or with none, of the world's taps.
  LongRun(Simulation& world, const std::optional<Pour>& pour);

  /// Whether these are the sources that it has been playing, as it left them.
  bool goesOnWith(const std::optional<Pour>& pour) const;
  /// As Simulation::pour() and runTaps(), for so many rocks or rounds.
  Count play(Count parts, Count enough);
  std::size_t bytes() const { return recurrence_.bytes(); }

 private:
  using Sighting = detail::Recurrence::Sighting;

  detail::Mileage mileage() const;
  const Taps& taps() const { return pour_ ? noTaps_ : world_.taps_; }
  Count partsUntilTheEnd(Count partsLeft) const;
  void playSingly(Count parts, Count enough = noLimit);
  void playAStep(Count partsLeft);
  void passPeriods(const Sighting& earlier, Count partsLeft);
  Count periodsToRenewTints(Count period, Count most) const;
  void noteRepeat(Count period);

  Simulation& world_;
  /// As it was when `done_` was 0.
  std::optional<Pour> pour_;
  Taps noTaps_;
  Count done_ = 0;
  detail::Recurrence recurrence_;
  detail::Patience patience_;
};

}  // namespace scree
