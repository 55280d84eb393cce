// The frames of a tumble.
#include "engine/weight/tumble.hpp"

#include "engine/weight/landing.hpp"
#include "engine/weight/limits.hpp"

namespace scree::weight {
namespace {

/// A frame is cut into steps in which no point of a piece moves more than a cell.
constexpr int mostSteps = 8;
constexpr double topSpeed = mostSteps / frameTime;
/// A gap that closes faster than this is a knock.
constexpr double leastKnock = 5;
/// A piece knocks over what is up to this many times its own weight.
constexpr double mostKnocked = 24;
/// A tower snaps off under a knock that could give it this speed.
constexpr double leastToSnap = 10;

}  // namespace

Tumble::Tumble(Grid& grid, TumbleRecord* record, Watcher* watcher, Effort& effort)
    : grid_(grid),
      watcher_(watcher),
      effort_(effort),
      ground_(grid, record),
      bodies_(grid.width()),
      breakingSpeed_(std::sqrt(2 * gravity * breakingFall(grid))) {}

void Tumble::report(Incident kind, Vec at, double amount, CellContents contents) {
  if (TumbleRecord* const record = ground_.record())
    record->incidents.push_back({kind, ground_.frame, at, amount, contents});
}

void Tumble::recordPoses() {
  TumbleRecord* const record = ground_.record();
  if (record == nullptr) return;
  for (const Body* const body : bodies_.awake()) {
    if (body->state == Body::State::Gone) continue;
    std::vector<TumbleRecord::Track::Key>& keys = record->tracks[body->number].keys;
    if (keys.back().frame == ground_.frame) keys.pop_back();
    keys.push_back({ground_.frame, body->pose.place, body->pose.turn});
  }
}

void Tumble::guide(Body& body, int drop, const Landing& landing) {
  body.bottom = body.pose.place.y - drop;
  body.landing = landing;
  bodies_.wake(body, Body::State::Guided);
}

/// In perfect balance on an edge it would take for ever to go.
void Tumble::tip(Body& body, int side, Vec edge) {
  constexpr double nudge = 5;
  const double spin = -side * nudge / body.form.radius;
  body.motion.spin += spin;
  body.motion.velocity += (body.pose.place - edge).left() * spin;
  bodies_.wake(body);
  report(Incident::Topples, edge, static_cast<double>(body.form.cells.own.size()),
         body.form.heart.contents);
}

/// Liquid stands still during a tumble. It bears pieces up, and slows them.
void Tumble::feelLiquid(Body& body) {
  constexpr double drag = 5;
  const bool upright = body.pose.turn.x > 0.7;
  double displaced = 0;
  Vec middle;
  Cell liquid = Cell::Empty;
  for (const Form::Sample& sample : body.form.samples) {
    const Vec place = body.pose.toWorld(sample.at);
    const Point cell = cellAt(place);
    if (!grid_.bounds().contains(cell) || !isLiquid(grid_[cell]) || (sample.air && !upright))
      continue;
    liquid = grid_[cell];
    const double weight = sample.volume * grid_.materials().weightOf(liquid);
    displaced += weight;
    middle += place * weight;
  }
  const bool wasWet = std::exchange(body.wet, displaced > 0);
  if (!body.wet) return;
  middle = middle * (1 / displaced);
  if (!wasWet && body.motion.velocity.y < -30)
    report(Incident::Splashes, middle, static_cast<double>(body.form.cellCount()), {liquid});
  if (body.state == Body::State::Free)
    body.motion.push({0, displaced * gravity * frameTime}, middle - body.pose.place);
  const double kept = 1 - drag * frameTime * std::min(2.0, displaced / body.form.mass);
  body.motion.velocity = body.motion.velocity * kept;
  body.motion.spin *= kept;
}

void Tumble::findContacts(Body& body, double seconds) {
  while (body.state == Body::State::Free) {
    const auto found = contacts_.addWithGround(body);
    if (!found) {
      // The impulses have failed, as when it is crushed. It must not go on through a wall.
      body.pose = body.before;
      body.motion.velocity = {};
      body.motion.spin = 0;
      bodies_.noteMoved(body);
      continue;
    }
    const auto knocksOver = [&](const Contact& contact) {
      if (contact.approach <= leastKnock || !isRigid(grid_[contact.cell]) ||
          !contact.closesWithin(seconds))
        return false;
      const bool sideways = std::abs(contact.normal.x) > 0.5;
      return liftStanding(contact.cell, mostKnocked * body.form.mass) != nullptr ||
             (sideways &&
              liftTower(contact.cell, body.form.mass * contact.approach / leastToSnap) != nullptr);
    };
    if (std::ranges::none_of(*found, knocksOver)) break;
    work_ -= broughtByAKnock;
    contacts_.dropLast(found->size());
  }
  wakeTouched(body, seconds);
}

/// A body frees those that it knocks, and those that it may be moving out from under.
void Tumble::wakeTouched(Body& body, double seconds) {
  constexpr double furthestUnnoticed = 0.3;
  const bool leaves = body.state == Body::State::Free && body.travel > furthestUnnoticed;
  if (leaves) body.travel = 0;
  for (const Contact& contact : contacts_.addWithBodies(body)) {
    const bool knock = contact.approach > leastKnock && contact.closesWithin(seconds);
    for (Body* const each : {contact.body, contact.other}) {
      const bool touched =
          each->state == Body::State::Guided ? contact.closesWithin(seconds) : leaves;
      if (knock || touched) bodies_.wake(*each);
    }
  }
}

/// A blow is as hard as the change that it will make to a piece's speed.
void Tumble::feelBlows(double seconds) {
  constexpr double leastThud = 20;
  constexpr int framesBetweenThuds = 8;
  // A blow at one point strains a piece more than one that it takes squarely.
  constexpr double onACorner = 1.25;
  for (const Contact& contact : contacts_.all()) {
    if (contact.approach < leastThud || !contact.closesWithin(seconds)) continue;
    double compliance = 0;
    double inverseMass = 0;
    double headOn = 0;
    for (const auto& [each, way] : {std::pair{contact.body, -1}, {contact.other, 1}}) {
      if (each == nullptr) continue;
      compliance += complianceOf(each->motion, contact.at - each->pose.place, contact.normal);
      inverseMass += each->motion.inverseMass;
      headOn += way * each->motion.velocity.dot(contact.normal);
    }
    for (Body* const each : {contact.body, contact.other}) {
      if (each == nullptr || each->state != Body::State::Free) continue;
      const double hardness =
          std::max(onACorner * contact.approach * std::sqrt(each->motion.inverseMass / compliance),
                   std::min(headOn, contact.approach) * each->motion.inverseMass / inverseMass);
      const double share = hardness * hardness / (breakingSpeed_ * breakingSpeed_);
      if (share >= (isGrain(grid_[contact.cell]) ? cushion : 1) && each->form.brittle &&
          !each->wet && ground_.frame >= each->fragileFrom &&
          std::ssize(each->form.cells.own) >= leastCells && bodies_.awake().size() < mostShards) {
        breakUp(*each, contact.at, std::min(hardness, 1.5 * breakingSpeed_));
      } else if (ground_.frame - each->lastThud >= framesBetweenThuds) {
        each->lastThud = ground_.frame;
        report(Incident::Strikes, contact.at,
               static_cast<double>(each->form.cellCount()) * std::min(share, 1.0),
               each->form.heart.contents);
      }
    }
  }
}

/// The blow of a guided piece as it lands, on a cluster that only stands.
void Tumble::strikeWhatIsUnder(Body& body) {
  const Landing& landing = body.landing;
  const double most =
      landing.overturns ? std::numeric_limits<double>::max() : mostKnocked * body.form.mass;
  Body* const struck = isRigid(grid_[landing.on]) ? liftStanding(landing.on, most) : nullptr;
  if (struck == nullptr) return;
  bodies_.wake(*struck);
  // One that stays whole goes on to push by its contacts.
  if (!landing.breaks) return;
  const Vec arm = landing.at - struck->pose.place;
  const double compliance = body.motion.inverseMass + complianceOf(struck->motion, arm, {0, 1});
  struck->motion.push({0, body.motion.velocity.y / compliance}, arm);
  struck->fragileFrom = ground_.frame + 4;
}

void Tumble::endFall(Body& body) {
  const double speed = -body.motion.velocity.y;
  const Landing& landing = body.landing;
  const auto isBorne = [&](const PieceCell& cell) {
    const Vec under = body.pose.toWorld(middleOf(cell.at)) - Vec{0, 1};
    return !body.form.around(cell.at).has(0, -1) &&
           (grid_[cellAt(under)] != Cell::Empty || bodies_.at(under) != nullptr);
  };
  // What it was to land on may have gone.
  if (std::ranges::none_of(body.form.cells.own, isBorne)) return bodies_.wake(body);
  if (landing.overturns || landing.breaks) strikeWhatIsUnder(body);
  if (landing.breaks) return breakUp(body, landing.at, std::min(speed, 1.5 * breakingSpeed_));
  body.fragileFrom = ground_.frame + 4;
  if (landing.tips != 0) return tip(body, landing.tips, landing.at);
  if (landing.overturns) return bodies_.wake(body);
  report(Incident::Strikes, landing.at,
         static_cast<double>(body.form.cellCount()) * std::min(1.0, speed / breakingSpeed_),
         body.form.heart.contents);
  body.motion.velocity = {};
  body.state = Body::State::Asleep;
}

void Tumble::move(Body& body, double seconds) {
  const double reach = body.speed() * seconds;
  if (reach > 1) seconds /= reach;
  body.travel += std::min(reach, 1.0);
  body.before = body.pose;
  body.pose.place += body.motion.velocity * seconds;
  const bool lands = body.state == Body::State::Guided && body.pose.place.y <= body.bottom;
  if (lands) body.pose.place.y = body.bottom;
  if (body.motion.spin != 0)
    body.pose.turn = (body.pose.turn + body.pose.turn.left() * (body.motion.spin * seconds)).unit();
  body.home = ground_.walk(body.home, cellAt(body.pose.toWorld(middleOf(body.form.heart.at))));
  bodies_.noteMoved(body);
  if (lands) body.before = body.pose;
}

void Tumble::step(double seconds, double fastest) {
  const std::vector<Body*>& awake = bodies_.awake();
  contacts_.begin(std::min(1.45, 0.25 + 1.5 * fastest * seconds));
  Count work = 0;
  // The list grows as bodies are woken and broken.
  std::size_t searched = 0;
  for (const bool blowsFelt : {false, true}) {
    for (; searched < awake.size(); ++searched) {
      Body& body = *awake[searched];
      if (!body.awake()) continue;
      body.motion.velocity.y = std::max(body.motion.velocity.y - gravity * seconds, -topSpeed);
      findContacts(body, seconds);
      work += costOfAPiece;
    }
    if (!blowsFelt) feelBlows(seconds);
  }
  work += contacts_.cornersTried() + costOfAContact * std::ssize(contacts_.all());
  contacts_.solve(seconds);
  for (std::size_t next = 0; next < searched; ++next) {
    if (awake[next]->awake()) move(*awake[next], seconds);
  }
  for (std::size_t next = 0; next < searched; ++next) {
    Body& body = *awake[next];
    if (body.state == Body::State::Guided && body.pose.place.y == body.bottom) endFall(body);
  }
  work_ += work;
  effort_.spend(work / 2);
}

/// It sleeps once it has been slow for a while, and is not gathering speed. One that rocks or rolls
/// on and gets no lower is slowed more and more.
void Tumble::considerSleep(Body& body) {
  constexpr double slow = 3;
  constexpr double fast = 30;
  constexpr int framesToSleep = 10;
  constexpr int framesToStop = 90;
  const double speed = body.speed();
  if (body.pose.place.y < body.lowest - 0.2 || body.motion.velocity.length() > fast) {
    body.lowest = body.pose.place.y;
    body.stale = 0;
  }
  const int late = ++body.stale - 45 - floorOf(12 * std::sqrt(body.form.radius));
  if (late > 0) {
    const double kept = 1 - std::min(1.0, static_cast<double>(late) / framesToStop);
    body.motion.velocity = body.motion.velocity * kept;
    body.motion.spin *= kept;
  }
  if (speed >= slow || speed > body.quietSpeed + 0.2) body.quiet = 0;
  if (body.quiet++ == 0) body.quietSpeed = speed;
  if (body.quiet < framesToSleep && late < framesToStop) return;
  body.motion.velocity = {};
  body.motion.spin = 0;
  body.state = Body::State::Asleep;
}

void Tumble::advanceFrame() {
  constexpr double spillingTilt = 0.985;
  const std::vector<Body*>& awake = bodies_.awake();
  double fastest = 0;
  for (Body* const body : awake) {
    feelLiquid(*body);
    if (const double speed = body->speed(); speed > topSpeed) {
      body->motion.velocity = body->motion.velocity * (topSpeed / speed);
      body->motion.spin *= topSpeed / speed;
    }
    fastest = std::max(fastest, body->speed() + gravity * frameTime);
  }
  const int steps = std::min(mostSteps, floorOf(fastest * frameTime) + 1);
  for (int done = 0; done < steps && !awake.empty(); ++done) step(frameTime / steps, fastest);
  // A copy, since a spill adds to the list.
  for (Body* const each : std::vector(awake)) {
    Body& body = *each;
    if (body.state != Body::State::Free) continue;
    const bool spills = !body.form.cells.load.empty() && body.pose.turn.x < spillingTilt;
    spills ? spill(body) : considerSleep(body);
  }
  recordPoses();
  bodies_.tidy();
}

Count Tumble::run(Count allowed) {
  // Sand that is still running after this long on its own is left to the avalanche.
  constexpr int longestRunOfSand = 6 * TumbleRecord::framesASecond;
  constexpr int framesToBeSure = 5;
  bodies_.tidy();
  for (int still = 0, onlySand = 0;
       still < framesToBeSure && onlySand < longestRunOfSand && work_ < allowed;) {
    ++ground_.frame;
    forEachCell(std::exchange(vacated_, {}), [&](Index at) { debris_.undermine(at); });
    advanceFrame();
    const bool moved = debris_.advance();
    effort_.spend(1 + debris_.takeWork());
    still = moved || !bodies_.awake().empty() ? 0 : still + 1;
    onlySand = debris_.flying() || !bodies_.awake().empty() ? 0 : onlySand + 1;
  }
  debris_.stop();
  landAll(ground_, bodies_, effort_);
  if (TumbleRecord* const record = ground_.record()) {
    record->frames = ground_.frame;
    for (TumbleRecord::Track& track : record->tracks)
      track.last = track.last < 0 ? ground_.frame : track.last;
  }
  return work_;
}

}  // namespace scree::weight
