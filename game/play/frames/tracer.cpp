#include "game/play/frames/tracer.hpp"

namespace scree {

namespace {

/// What a paint has put down is there before it falls.
Position startOfTheFall(const WorldState& state) {
  Position start = state.shown.position;
  if (const auto* const shapes = detail::shapesOf(state.timeline->moveAt(start)))
    start.part = std::ssize(*shapes);
  return std::min(start, state.position);
}

}  // namespace

struct Tracer::Followed {
  std::optional<Story> story;
  /// Absent if the story has no end in sight.
  std::optional<Journeys> journeys;
};

std::optional<Tracer::Trace> Tracer::answer(const Question& question, Followed& followed,
                                            const Pulse& pulse) {
  const Story& story = question.story;
  if (followed.story != story) {
    followed = {};
    Level level = story.level.assemble(pulse);
    level.moves = *story.moves;
    try {
      followed.journeys.emplace(std::move(level), story.stops, pulse);
    } catch (const NoEndInSight&) {
      followed.journeys.reset();
    }
    followed.story = story;
  }
  if (!followed.journeys) return std::nullopt;
  const auto at = [&](std::size_t stop) { return followed.journeys->of(question.cell, stop); };
  // In mid-fall, the picture may show what was in the cell before, or what is there after.
  const std::optional<Journey> later = at(question.isOpen ? story.stops.size() : 1);
  const std::optional<Journey> earlier = question.isOpen ? later : at(0);
  const std::optional<Journey> journey = later ? later : earlier;
  if (!journey || (earlier && earlier->from != journey->from)) return std::nullopt;
  return Trace{question.cell, *journey, question.isOpen};
}

void Tracer::update(const WorldState& state, const Stage& shown, std::optional<Point> pointed) {
  std::optional<Question> wanted;
  if (pointed && !isFixed(shown.resting[*pointed])) {
    const Position began = state.settling ? startOfTheFall(state) : state.position;
    wanted = {{state.level, state.moves, {began, state.position}},
              *pointed,
              isOpen(shown.resting[*pointed])};
  }
  const bool sameMoves = wanted && asked_ && wanted->story.moves == asked_->story.moves &&
                         wanted->story.level == asked_->story.level;
  // The playhead moves with each frame, and the whole story is not played so often.
  constexpr double secondsBetweenStops = 0.3;
  if (sameMoves && state.moving && sinceStops_.seconds() < secondsBetweenStops)
    wanted->story.stops = asked_->story.stops;
  if (!sameMoves) job_.cancel();
  if (job_.ready()) {
    try {
      trace_ = job_.take();
    } catch (const Cancelled&) {
      asked_.reset();
    } catch (const std::bad_alloc&) {
      trace_.reset();
    }
  }
  if (!sameMoves || (trace_ && trace_->cell != pointed)) trace_.reset();
  if (job_.started() || wanted == asked_) return;
  if (!wanted || !asked_ || wanted->story != asked_->story) sinceStops_ = {};
  asked_ = wanted;
  if (!wanted) return;
  if (!followed_) followed_ = std::make_shared<Followed>();
  job_.start([question = *wanted, followed = followed_](const Pulse& pulse) {
    return answer(question, *followed, pulse);
  });
}

}  // namespace scree
