#include "engine/flow/floaters.hpp"

#include "engine/flow/liquid_view.hpp"
#include "engine/weight/hull.hpp"

namespace scree::detail {
namespace {

/// A floater looks this far from its hull, to see whether it would touch a bank.
constexpr int feltBesideAHull = 2;

Rect tilesOf(const Rect& cells) {
  const auto tileOf = [](Point cell) {
    return pointAt(cell.column.value / Grid::tileSide, cell.height.value / Grid::tileSide);
  };
  return {tileOf(cells.low), tileOf(cells.high)};
}

}  // namespace

void Floaters::expect(const MaterialSet& present) {
  const MaterialTable& materials = grid_.materials();
  if (materials.pieces() == Pieces::Fall) return;
  light_ = std::ranges::any_of(materials.rows(), [&](const Material& row) {
    return present[static_cast<std::size_t>(row.cell)] && weight::isLight(materials, row.cell);
  });
  lifting_ = {};
  for (const Cell liquid : materials.liquids()) {
    for (const Material& row : materials.rows()) {
      if (present[static_cast<std::size_t>(liquid)] &&
          present[static_cast<std::size_t>(row.cell)] &&
          weight::isLifted(materials, row.cell, liquid))
        lifting_.add(liquid);
    }
  }
  light_ = light_ || !lifting_.empty();
  oneLiquid_ = std::ranges::count_if(materials.liquids(), [&](Cell liquid) {
                 return present[static_cast<std::size_t>(liquid)];
               }) == 1;
  if (!std::exchange(known_, true)) findAll();
}

void Floaters::findAll() {
  for (auto& [first, member] : members_) {
    suspects_.insert(suspects_.end(), member.cells.begin(), member.cells.end());
    list(member, Member().tiles);
  }
  members_.clear();
  unweighed_.clear();
  runs_ = 0;
  for (weight::Spans& cells : weight::FloaterFinder(grid_, effort_).all()) add(std::move(cells));
}

template <class Visit>
void Floaters::forEachTile(const Rect& tiles, Visit visit) {
  for (Height row = tiles.low.height; row <= tiles.high.height; ++row) {
    for (Point tile{tiles.low.column, row}; tile.column <= tiles.high.column; ++tile.column)
      visit(byTile_[tileAt(tile)]);
  }
}

void Floaters::list(Member& member, const Rect& tiles) {
  if (tiles == member.tiles) return;
  forEachTile(member.tiles, [&](std::vector<Member*>& listed) { std::erase(listed, &member); });
  member.tiles = tiles;
  forEachTile(tiles, [&](std::vector<Member*>& listed) { listed.push_back(&member); });
}

void Floaters::watch(Member& member, const weight::Calm& calm) {
  member.calm = calm;
  member.calm.hull = calm.hull.grown(feltBesideAHull);
  member.calm.pool = calm.pool.grown(1).joined(member.calm.hull);
  list(member, tilesOf(member.calm.pool.clipped(grid_.bounds())));
}

void Floaters::add(weight::Spans cells) {
  if (byTile_.empty()) {
    const Point last = tilesOf(grid_.bounds()).high;
    tilesAcross_ = static_cast<std::size_t>(last.column.value) + 1;
    byTile_.resize(tileAt(last) + 1);
  }
  const Index first = cells.front().begin;
  const Rect hull = weight::boundsOf(grid_, weight::hullOf(grid_, cells));
  const auto [entry, isNew] = members_.try_emplace(first);
  if (!isNew) return;
  runs_ += cells.size();
  entry->second.cells = std::move(cells);
  watch(entry->second, {hull, hull});
  unweighed_.insert(first);
}

/// Whether open cells are under a floater, or could be in its hold. Liquid anywhere else has no say
/// in whether it is afloat.
bool Floaters::bearsOn(const Member& member, Span open) const {
  const auto next = std::ranges::upper_bound(member.cells, open.begin, {}, &Span::begin);
  const auto inTheRow = [&](Span run) {
    return grid_.heightOf(run.begin) == grid_.heightOf(open.begin);
  };
  return open.length() > 1 || weight::contains(member.cells, open.begin + grid_.pitch()) ||
         (next != member.cells.begin() && next != member.cells.end() && inTheRow(*next) &&
          inTheRow(*std::prev(next)));
}

void Floaters::noteChange(Span span, Cell before, Cell after) {
  const auto shapes = [](Cell cell) { return !isOpen(cell) && !isGrain(cell); };
  // Such a drop can make a floater of a piece that it touches, as long as it does.
  const auto touchesAPiece = [&] {
    return span.length() > 1 ||
           std::ranges::any_of(sidesOf(span.begin, grid_.pitch()),
                               [&](Index side) { return isRigid(grid_[side]); });
  };
  const bool lifts = (lifting_.has(before) || lifting_.has(after)) && touchesAPiece();
  if (light_ && (lifts || shapes(before) || shapes(after))) seeds_.push_back(span);
  if (members_.empty()) return;
  const Rect row = grid_.rectOf(span);
  const bool onlyLiquid = isOpen(before) && isOpen(after) && !lifts;
  const auto isSpared = [&](weight::Calm& calm) {
    if (!onlyLiquid || span.length() > 1 ||
        !row.clipped(calm.hull.grown(1 - feltBesideAHull)).empty())
      return false;
    if (before == Cell::Empty && after == calm.liquid)
      return row.low.height <= calm.uselessUpTo || --calm.spareDrops >= 0;
    return oneLiquid_ && before == calm.liquid && after == Cell::Empty && --calm.spareHoles >= 0;
  };
  forEachTile(tilesOf(row.clipped(grid_.bounds())), [&](const std::vector<Member*>& listed) {
    for (Member* const member : listed) {
      weight::Calm& calm = member->calm;
      if (member->touched || row.clipped(calm.pool).empty()) continue;
      const Index first = member->cells.front().begin;
      if (!row.clipped(calm.hull).empty() && (!onlyLiquid || bearsOn(*member, span))) {
        member->touched = true;
        touched_.push_back(first);
      } else if (!isSpared(calm)) {
        calm.pool = calm.hull;
        unweighed_.insert(first);
      }
    }
    effort_.spend(std::ssize(listed) / 8);
  });
}

void Floaters::update() {
  if (upToDate()) return;
  if (seeds_.size() > 1) mergeSpans(seeds_, effort_);
  if (weight::cellsIn(seeds_) > grid_.size().cells() / 2) {
    seeds_.clear();
    touched_.clear();
    return findAll();
  }
  std::vector<weight::Spans> before;
  for (const Index first : std::exchange(touched_, {})) {
    auto gone = members_.extract(first);
    list(gone.mapped(), Member().tiles);
    unweighed_.erase(first);
    runs_ -= gone.mapped().cells.size();
    before.push_back(std::move(gone.mapped().cells));
  }
  weight::FloaterFinder finder(grid_, effort_);
  const auto search = [&](Span span) {
    weight::forEachRigidRun(grid_, span, [&](Span run) {
      if (weight::Spans cells = finder.at(run.begin); !cells.empty()) add(std::move(cells));
    });
  };
  for (const weight::Spans& cells : before) {
    std::ranges::for_each(cells, search);
    const auto same = members_.find(cells.front().begin);
    if (same == members_.end() || same->second.cells != cells || !weight::isAfloat(grid_, cells))
      suspects_.insert(suspects_.end(), cells.begin(), cells.end());
  }
  for (const Span span : seeds_) {
    for (const Span near :
         {span.shifted(-grid_.pitch()), span.widened(), span.shifted(grid_.pitch())})
      search(near);
  }
  seeds_.clear();
}

Rect Floaters::bounds() const {
  Rect all = members_.begin()->second.calm.hull;
  for (const auto& [first, member] : members_) all = all.joined(member.calm.hull);
  return all.grown(-feltBesideAHull);
}

bool Floaters::isBeside(Index at) const {
  return std::ranges::any_of(std::array{at - 1, at + 1}, [&](Index side) {
    if (!isRigid(grid_[side])) return false;
    return std::ranges::any_of(
        byTile_[tileAt(tilesOf(grid_.rectOf({side, side + 1})).low)],
        [&](const Member* member) { return weight::contains(member->cells, side); });
  });
}

bool Floaters::moveOne(Watcher* watcher, const weight::OnChange& changed) {
  while (!unweighed_.empty()) {
    Member& member = members_.at(unweighed_.extract(unweighed_.begin()).value());
    const std::optional<weight::Calm> calm =
        weight::floatOnce(grid_, member.cells, rises_, watcher, effort_, changed);
    if (!calm) return true;
    watch(member, *calm);
    anyRefused_ = anyRefused_ || calm->refused;
  }
  return false;
}

void Floaters::endSettling() {
  rises_ = {};
  if (!std::exchange(anyRefused_, false)) return;
  for (const auto& [first, member] : members_) unweighed_.insert(first);
}

std::size_t Floaters::bytes() const {
  constexpr std::size_t ofAMember = sizeof(Member) + 160;
  return members_.size() * ofAMember + runs_ * sizeof(Span) + roomFor(seeds_, suspects_, byTile_);
}

}  // namespace scree::detail
