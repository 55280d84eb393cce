#include "game/play/worker/foreteller.hpp"

#include "engine/session/prospect.hpp"
#include "game/playback/edits/rehearsal.hpp"
#include "game/playback/seeking/pacer.hpp"

namespace scree {
namespace {

using detail::Prospect;
using detail::Prospector;

/// `actIn(prospect, simulation, pulse)` gives the move that goes in at the playhead, if any.
template <class ActIn>
Foreteller::Work endingAfter(Prospect prospect, const ActIn& actIn) {
  return [prospect = std::move(prospect), actIn](Prospector& prospector,
                                                 const Pulse& pulse) -> const Grid& {
    prospector.begin(prospect, pulse);
    const std::optional<Move> act = actIn(prospect, prospector.simulation(), pulse);
    return act ? prospector.playAfter(*act, prospect) : prospector.playOn(prospect);
  };
}

Foreteller::Work endingAfterEditing(Prospect prospect, const Move& act, Walls walls,
                                    bool joinsAnEdit) {
  return [prospect = std::move(prospect), shape = std::get<Paint>(act).shapes.front(), walls,
          joinsAnEdit](Prospector& prospector, const Pulse& pulse) -> const Grid& {
    prospector.begin(prospect, pulse);
    if (!joinsAnEdit) prospector.simulation().settle();
    const std::vector<AnyShape> shapes = shapesFor(shape, walls, prospector.simulation(), pulse);
    if (shapes.empty()) return prospector.playOn(prospect);
    return joinsAnEdit ? prospector.playAfterEditing(shapes, prospect)
                       : prospector.playAfter(Paint{shapes}, prospect);
  };
}

}  // namespace

/// It chooses among the ways to make a move as LiveActs does.
Foreteller::Work Foreteller::prepare(const Intent& intent) {
  if (Hand* const hand = pacer_.hand()) {
    const detail::Sources sources = hand->sources();
    return endingAfter(Prospect(session_, &sources),
                       [move = hand->promise(session_.tiles())](auto&&...) { return move(); });
  }
  Prospect now(session_);
  if (!intent.move) return endingAfter(std::move(now), [](auto&&...) { return std::nullopt; });
  LiveWorld& world = pacer_.world();
  const bool inAnEdit = session_.position().part > 0 && !pacer_.pouring();
  if (world.free() || (watched_.editing() ? world.moving() : inAnEdit || !now.settled)) return {};
  if (watched_.editing())
    return endingAfterEditing(std::move(now), *intent.move, intent.walls, inAnEdit);
  return endingAfter(
      std::move(now),
      [act = *intent.move, walls = intent.walls, picture = pacer_.pictureToRehearse(),
       rules = session_.rulesOfAnAct().shared()](const Prospect& prospect,
                                                 const Simulation& simulation,
                                                 const Pulse& pulse) -> std::optional<Move> {
        const auto byHand = [&](const Move& move) {
          return moveFor(move, walls, *picture, prospect.world, *rules, pulse);
        };
        const auto* const paint = std::get_if<Paint>(&act);
        if (paint == nullptr || std::holds_alternative<Blast>(paint->shapes.front()))
          return picture->settling.moving ? byHand(act) : act;
        const AnyShape& shape = paint->shapes.front();
        if (picture->settling.moving) {
          const std::optional<AnyShape> met =
              shapeInMotion(shape, walls, *picture, prospect.world, simulation, pulse);
          return met ? byHand(Paint{{*met}}) : std::nullopt;
        }
        std::vector<AnyShape> shapes = shapesFor(shape, walls, simulation, pulse);
        if (shapes.empty()) return std::nullopt;
        return shapes.size() > 1 ? byHand(act) : Paint{std::move(shapes)};
      });
}

}  // namespace scree
