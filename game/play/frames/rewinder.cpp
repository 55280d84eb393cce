#include "game/play/frames/rewinder.hpp"

#include "game/playback/seeking/pacer.hpp"

namespace scree {
namespace {

/// It takes a second copy of the world, and a core for some seconds.
constexpr Count mostCellsToReplay = 1 << 20;
constexpr double mostSecondsToReplay = 10;

Keyframes keyframesOfLastMove(const SavePoint& save, const Pulse& pulse) {
  const Pulse limited = [late = deadline(mostSecondsToReplay, pulse)] {
    if (late()) throw Cancelled();
  };
  Session session(save.save(limited), {}, limited);
  Pacer pacer(session, limited);
  constexpr double nearlyOver = 0.99;
  pacer.seek({{save.end().move - 1, 0}, nearlyOver});
  return pacer.keyframes();
}

}  // namespace

std::optional<Keyframes> Rewinder::update(const WorldState& state) {
  if (std::exchange(moves_, state.moves) != state.moves) job_.drop();
  const bool skipped = std::exchange(skips_, state.skips).value_or(state.skips) != state.skips;
  const bool poured =
      !state.moves->empty() && TimelineMap::kindOf(state.moves->back()) == TimelineMap::Kind::Pour;
  if (skipped && !poured && state.size().cells() <= mostCellsToReplay)
    job_.start(
        [save = SavePoint(state)](const Pulse& pulse) { return keyframesOfLastMove(save, pulse); });
  try {
    return job_.ready() ? std::optional(job_.take()) : std::nullopt;
  } catch (const Cancelled&) {
    return std::nullopt;
  } catch (const NoEndInSight&) {
    return std::nullopt;
  } catch (const std::bad_alloc&) {
    return std::nullopt;
  }
}

}  // namespace scree
