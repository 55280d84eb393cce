#include "engine/weight/upset.hpp"

#include "engine/weight/hull.hpp"
#include "engine/weight/necks.hpp"
#include "engine/weight/shards.hpp"
#include "engine/weight/tumble.hpp"
#include "engine/world/shadows.hpp"

namespace scree::weight {
namespace {

using detail::Allowance;
using detail::Disturbance;

/// A piece that a blast or a blow would move more slowly than this stays where it is.
constexpr double leastPush = 3;

int throwingRadius(const Blast& blast) { return std::min(blast.radius, widestThrow); }
/// Pieces are pushed from a little further off, since within the radius they turn to rubble.
int pushingRadius(const Blast& blast) { return throwingRadius(blast) * 3 / 2 + 2; }

double speedOf(const Blast& blast) { return std::sqrt(gravity * (4 * throwingRadius(blast) + 12)); }

/// Outwards and somewhat upwards, fast enough to land a few radii away. What would be driven into
/// the ground goes up instead.
Vec throwOf(const Grid& grid, const Blast& blast, Point cell) {
  const double radius = throwingRadius(blast);
  Vec way = middleOf(cell) - middleOf(blast.middle) +
            Vec{scatterOf(cell, 6), scatterOf(cell, 7)} * (0.2 * radius + 0.3);
  if (way.y < 0) {
    const Point beyond = cellAt(middleOf(blast.middle) + way.unit() * (radius + 2));
    if (!grid.bounds().contains(beyond) || grid[beyond] != Cell::Empty) way.y *= -0.5;
  }
  way += Vec{way.x < 0 ? -0.2 : 0.2, 0.7} * radius;
  return way.unit() * (speedOf(blast) * (1 + 0.25 * scatterOf(cell, 8)));
}

class Upset {
 public:
  Upset(Grid& grid, Disturbance events, Watcher* watcher, Effort& effort)
      : grid_(grid), events_(std::move(events)), watcher_(watcher), effort_(effort) {}

  std::optional<Wreck> play(Collapse& collapse, int leastFall, Allowance& allowance) {
    std::vector<Landing> landings;
    landings.reserve(collapse.pieces().size());
    for (std::size_t piece = 0; piece < collapse.pieces().size(); ++piece)
      landings.push_back(collapse.landingOf(piece, leastFall));

    Spans disturbed = findDisturbed();
    const Spans launched = launch();
    throwDebris(disturbed);
    std::vector<Snap> snaps = findSnaps(grid_, disturbed, effort_);
    std::erase_if(snaps, [&](const Snap& snap) {
      return collapse.partAt(snap.cells.front().begin) != nullptr;
    });
    addBlow();
    if (!tumble_ && snaps.empty() && std::ranges::none_of(landings, &Landing::upsets) &&
        !anyPushTells(collapse))
      return std::nullopt;

    std::vector<double> weights;
    for (const Snap& snap : snaps) {
      Body& body = tumble().lift(snap.cells);
      tumble().tip(body, snap.tips, snap.edge);
      weights.push_back(body.form.mass);
    }
    for (std::size_t piece = 0; const Collapse::Piece& falling : collapse.pieces()) {
      const Landing& landing = landings[piece++];
      for (const Spans& part : partsOf(without(falling.cells, launched), grid_.pitch()))
        tumble().guide(tumble().lift(part), falling.drop, landing);
    }
    // A stump stays where it grew, and is not kicked away by what it bore.
    for (std::size_t snap = 0; snap < snaps.size(); ++snap) {
      for (const Span stump : entered(snaps[snap].cells, -grid_.pitch()))
        forEachRigidRun(grid_, stump, [&](Span run) { tumble().root(run.begin, weights[snap]); });
    }
    applyPushes();
    forEachCell(emptied_, [&](Index at) { tumble().debris().undermine(at); });
    forEachCell(events_.running, [&](Index at) { tumble().debris().stir(at); });
    --allowance.tumbles;
    allowance.work -= tumble().run(allowance.work);
    return Wreck{tumble().ground().changes(), std::move(record_)};
  }

 private:
  /// A blast's or a blow's impulse on one cell.
  struct Push {
    Index at = 0;
    Vec impulse;
  };

  Tumble& tumble() {
    if (tumble_) return *tumble_;
    if (watcher_ != nullptr && watcher_->followsTumbles())
      record_ = std::make_shared<TumbleRecord>();
    return tumble_.emplace(grid_, record_.get(), watcher_, effort_);
  }

  /// The cells beside those that have been taken away.
  Spans findDisturbed() {
    emptied_ = events_.taken();
    if (emptied_.size() > mostRuns) emptied_.clear();
    Spans near;
    for (const Span span : emptied_)
      near.insert(near.end(),
                  {span.shifted(-grid_.pitch()), span.widened(), span.shifted(grid_.pitch())});
    detail::mergeSpans(near, effort_);
    return near;
  }

  /// Returns the rigid cells that it has lifted. Later shapes of the catch may have changed some.
  Spans launch() {
    Spans lifted;
    for (const auto& [cells, speed] : events_.launches) {
      const Vec velocity{static_cast<double>(speed.across), static_cast<double>(speed.up)};
      Spans rigid;
      forEachCell(cells, [&](Index at) {
        if (isRigid(grid_[at])) rigid.push_back({at, at + 1});
        if (canBePoured(grid_[at])) launchCell(at, velocity);
      });
      mergeSpans(rigid);
      if (rigid.empty()) continue;
      const Vec centre = centreOfMass(rigid);
      for (const Spans& part : partsOf(rigid, grid_.pitch())) {
        if (!mayTumble(cellsIn(part), boundsOf(grid_, part))) continue;
        Body& body = tumble().lift(part);
        body.motion.spin = speed.spin / Block::Speed::spinsInARadian;
        body.motion.velocity = velocity + (body.pose.place - centre).left() * body.motion.spin;
        tumble().bodies().wake(body);
        lifted.insert(lifted.end(), part.begin(), part.end());
      }
    }
    sortSpans(lifted);
    return lifted;
  }

  Vec centreOfMass(SpanView cells) const {
    Vec sum;
    double mass = 0;
    forEachCell(cells, [&](Index at) {
      const double weight = grid_.materials().weightOf(grid_[at]);
      sum += middleOf(grid_.pointOf(at)) * weight;
      mass += weight;
    });
    return sum * (1 / mass);
  }

  void launchCell(Index at, Vec velocity) {
    if (thrown_++ >= mostThrown) return;
    tumble().debris().launch(tumble().ground().take(at), middleOf(grid_.pointOf(at)), velocity, at);
    emptied_.push_back({at, at + 1});
  }

  /// Throws what is loose, and notes the rigid cells in reach as pushed and as `disturbed`.
  void throwDebris(Spans& disturbed) {
    std::vector<Blast>& blasts = events_.blasts;
    if (blasts.empty()) return;
    std::ranges::sort(blasts, {}, [&](const Blast& blast) {
      return std::pair(grid_.indexOf(blast.middle), blast.radius);
    });
    blasts.resize(std::min(blasts.size(), mostBlasts));
    for (const Blast& blast : blasts) {
      std::vector<Index> reached;
      detail::Shadows(grid_, blast.middle, pushingRadius(blast)).cast(effort_, [&](Point cell) {
        if (grid_[cell] != Cell::Empty) reached.push_back(grid_.indexOf(cell));
      });
      std::ranges::sort(reached);
      reached.erase(std::unique(reached.begin(), reached.end()), reached.end());
      const double radius = throwingRadius(blast);
      for (const Index at : reached) {
        const Point cell = grid_.pointOf(at);
        const Vec away = middleOf(cell) - middleOf(blast.middle);
        if (isRigid(grid_[at])) {
          const double share = std::min(1.0, (radius * radius + 1) / (away.dot(away) + 1));
          const double weight = grid_.materials().weightOf(grid_[at]);
          const Vec way = (away + Vec{0, 0.3 * radius + 0.1}).unit();
          pushes_.push_back({at, way * (speedOf(blast) * share * weight)});
          disturbed.push_back({at, at + 1});
        } else if (canBePoured(grid_[at]) && away.dot(away) <= radius * radius) {
          launchCell(at, throwOf(grid_, blast, cell));
        }
      }
      if (thrown_ + std::ssize(pushes_) > 2 * mostThrown) break;
    }
    detail::mergeSpans(disturbed, effort_);
  }

  /// Whether any push is on a piece that is falling, or that only stands and is light enough to
  /// feel it.
  bool anyPushTells(Collapse& collapse) {
    ClusterFinder finder(grid_);
    double all = 0;
    for (const Push& push : pushes_) all += push.impulse.length();
    if (const Spans tower = blown_ != 0 ? towerAt(grid_, blown_, effort_) : Spans();
        !tower.empty() && steadinessOf(grid_, tower) * leastPush <= all)
      return true;
    return std::ranges::any_of(pushes_, [&](const Push& push) {
      if (collapse.partAt(push.at) != nullptr) return true;
      const Spans cluster =
          finder.find(push.at, mostRuns, [&](Span run) { return isHeld(grid_, run); });
      effort_.spend(1 + 4 * finder.takeSearched());
      return !cluster.empty() && steadinessOf(grid_, cluster) * leastPush <= all;
    });
  }

  void addBlow() {
    constexpr double impulseOfACell = 25'000;
    if (!events_.blow) return;
    const auto [at, onward, size] = *events_.blow;
    if (!grid_.bounds().contains(at) || !isRigid(grid_[at])) return;
    blown_ = grid_.indexOf(at);
    pushes_.push_back({blown_, {impulseOfACell * onward * size * size, 0}});
  }

  void applyPushes() {
    const double fastest = events_.blasts.empty() ? 100 : 200;
    double all = 0;
    for (const Push& push : pushes_) all += push.impulse.length();
    Bodies& bodies = tumble().bodies();
    std::vector<Body*> pushed;
    for (const auto& [at, impulse] : pushes_) {
      const Vec place = middleOf(grid_.pointOf(at));
      Body* body = isRigid(grid_[at]) ? tumble().liftPushed(at, all / leastPush) : bodies.at(place);
      if (body == nullptr && at == blown_ && isRigid(grid_[at]))
        body = tumble().liftTower(at, all / leastPush);
      if (body == nullptr) continue;
      body->motion.push(impulse, place - body->pose.place);
      bodies.wake(*body);
      if (pushed.empty() || pushed.back() != body) pushed.push_back(body);
    }
    for (Body* const body : pushed) {
      const double kept = fastest / std::max(fastest, body->speed());
      body->motion.velocity = body->motion.velocity * kept;
      body->motion.spin *= kept;
    }
  }

  Grid& grid_;
  Disturbance events_;
  Watcher* watcher_;
  Effort& effort_;
  std::shared_ptr<TumbleRecord> record_;
  /// Absent until it is needed, since most sticks upset nothing.
  std::optional<Tumble> tumble_;
  Spans emptied_;
  std::vector<Push> pushes_;
  /// The cell that a heavy stick pushes, or 0.
  Index blown_ = 0;
  Count thrown_ = 0;
};

}  // namespace

std::optional<Wreck> upset(Grid& grid, Collapse& collapse, detail::Disturbance events,
                           Allowance& allowance, Watcher* watcher, Effort& effort) {
  const int leastFall = std::exchange(allowance.leastFall, Allowance::leastLaterFall);
  if (allowance.tumbles == 0 || allowance.work <= 0 || !collapse.isSmall(events.launches.size()))
    return std::nullopt;
  return Upset(grid, std::move(events), watcher, effort).play(collapse, leastFall, allowance);
}

}  // namespace scree::weight
