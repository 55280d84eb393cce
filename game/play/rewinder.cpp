#include "game/play/rewinder.hpp"

namespace scree {
namespace {

/// It takes a second copy of the world, and a core for some seconds.
constexpr Count mostCellsToFilm = 1 << 20;
constexpr double patience = 10;

Keyframes keyframesOfLastMove(const SavePoint& save, const Pulse& pulse) {
  const Pulse impatient = [&pulse, watch = Stopwatch()] {
    pulse();
    if (watch.seconds() > patience) throw Cancelled();
  };
  Session session(save.save(impatient), {}, impatient);
  Pacer pacer(session, impatient);
  constexpr double nearlyOver = 0.99;
  pacer.seek({{save.end().move - 1, 0}, nearlyOver});
  return pacer.keyframes();
}

}  // namespace

std::optional<Keyframes> Rewinder::update(const WorldState& state) {
  if (std::exchange(moves_, state.moves) != state.moves) filming_.drop();
  const bool skipped = std::exchange(skips_, state.skips).value_or(state.skips) != state.skips;
  const bool poured = !state.moves->empty() && std::holds_alternative<Pour>(state.moves->back());
  if (skipped && !poured && state.size().cells() <= mostCellsToFilm)
    filming_.start(
        [save = SavePoint(state)](const Pulse& pulse) { return keyframesOfLastMove(save, pulse); });
  try {
    return filming_.ready() ? std::optional(filming_.take()) : std::nullopt;
  } catch (const Cancelled&) {
    return std::nullopt;
  } catch (const std::bad_alloc&) {
    return std::nullopt;
  }
}

}  // namespace scree
