#include "engine/weight/landing.hpp"

#include "engine/weight/footprint.hpp"
#include "engine/weight/hull.hpp"
#include "engine/weight/pool.hpp"

namespace scree::weight {
namespace {

struct Evicted {
  Index from = 0;
  CellContents contents;
};

/// Takes the liquid out of a hold, and puts all that the piece has pushed aside where the level
/// around it has room.
void displace(Ground& ground, const std::vector<Index>& places, std::vector<Evicted> drops) {
  const Grid& grid = ground.grid();
  Spans piece;
  for (const Index at : places) piece.push_back({at, at + 1});
  mergeSpans(piece);
  Spans hold = holdOf(grid, piece).all;
  const auto hasFixed = [&](Span gap) { return holdsAny(grid, gap, MaterialClass::Fixed); };
  if (std::ranges::any_of(hold, hasFixed)) hold.clear();
  forEachCell(hold, [&](Index at) {
    if (!isLiquid(grid[at])) return;
    drops.push_back({at, {grid[at]}});
    ground.setLiquid(at, Cell::Empty);
  });
  if (drops.empty()) return;
  const Spans hull = together(piece, hold);
  const Rect bounds = boundsOf(grid, hull);
  Pool pool(grid, hull, grid.bounds(), Height(1), bounds.low.column + bounds.width() / 2);
  for (const Index by : {-grid.pitch(), -1, 1, grid.pitch()}) pool.enter(entered(hull, by));
  const std::vector<Pool::Place> room = pool.lowestRoom(drops.size(), bounds.low.height);
  for (std::size_t drop = 0; drop < drops.size(); ++drop) {
    const auto& [from, contents] = drops[drop];
    const Index to = drop < room.size() ? room[drop].at : ground.emptyNear(from);
    ground.setLiquid(to, contents.material);
    if (TumbleRecord* const record = ground.record())
      record->displaced.push_back({from, to, contents.material});
  }
}

/// `places` are those of the first of `cells`. The others are added to `homeless`, with the grains
/// that were in the way.
void putDown(Ground& ground, const Body& body, std::span<const PieceCell> cells,
             const std::vector<Index>& places, std::vector<Evicted>& homeless) {
  const Grid& grid = ground.grid();
  std::vector<Evicted> drops;
  std::vector<Index> rigid;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const CellContents contents = cells[cell].contents;
    if (cell >= places.size() || isLiquid(contents.material)) {
      homeless.push_back(
          {cell < places.size() ? places[cell] : cellFor(ground, body, cells[cell].at), contents});
      continue;
    }
    const Index at = places[cell];
    if (isGrain(grid[at])) homeless.push_back({at, ground.take(at)});
    if (isLiquid(grid[at])) drops.push_back({at, {grid[at]}});
    ground.put(at, contents);
    if (isRigid(contents.material)) rigid.push_back(at);
  }
  if (!drops.empty() || body.wet) displace(ground, rigid, std::move(drops));
}

}  // namespace

Index cellFor(const Ground& ground, const Body& body, Point own) {
  const Grid& grid = ground.grid();
  const Point cell = cellAt(body.pose.toWorld(middleOf(own)));
  return grid.bounds().contains(cell) && !isFixed(grid[cell]) ? grid.indexOf(cell)
                                                              : ground.walk(body.home, cell);
}

void landAll(Ground& ground, const Bodies& bodies, Effort& effort) {
  const Grid& grid = ground.grid();
  const IsFree isFree = [&](Index at) { return isOpen(grid[at]) || ground.isSoft(at); };
  std::vector<const Body*> turned;
  std::vector<Evicted> homeless;
  for (const auto& body : bodies.all()) {
    if (body->state == Body::State::Gone) continue;
    std::vector<PieceCell> cells = body->form.cells.own;
    cells.insert(cells.end(), body->form.cells.load.begin(), body->form.cells.load.end());
    const std::vector<Index> places = squareFootprint(grid, cells, body->pose, isFree);
    places.empty() ? turned.push_back(body.get()) : putDown(ground, *body, cells, places, homeless);
    effort.spend(std::ssize(cells));
  }
  std::ranges::sort(turned, {},
                    [](const Body* body) { return std::pair(body->pose.place.y, body->number); });
  for (const Body* const body : turned) {
    std::vector<PieceCell> cells;
    std::vector<PieceCell> carried;
    for (const PieceCell& cell : body->form.cells.own)
      (isRigid(cell.contents.material) ? cells : carried).push_back(cell);
    const std::vector<Index> places = footprint(grid, cells, body->pose, body->home, isFree);
    cells.insert(cells.end(), carried.begin(), carried.end());
    cells.insert(cells.end(), body->form.cells.load.begin(), body->form.cells.load.end());
    putDown(ground, *body, cells, places, homeless);
    effort.spend(4 * std::ssize(cells));
  }
  for (const auto& [from, contents] : homeless) {
    ground.putNear(from, contents);
    effort.spend(2);
  }
}

}  // namespace scree::weight
