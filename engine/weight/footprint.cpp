#include "engine/weight/footprint.hpp"

#include <queue>

#include "engine/weight/index_map.hpp"

namespace scree::weight {
namespace {

/// How much of a cell-sized square a piece covers, by bilinear sampling.
class Coverage {
 public:
  Coverage(std::span<const PieceCell> cells, const Pose& pose)
      : pose_(pose), frame_{cells.front().at, cells.front().at} {
    for (const PieceCell& cell : cells) frame_ = frame_.joined({cell.at, cell.at});
    frame_ = frame_.grown(1);
    solid_.resize(static_cast<std::size_t>(frame_.width()) *
                  static_cast<std::size_t>(frame_.height()));
    for (const PieceCell& cell : cells) solid_[slotOf(cell.at)] = 1;
  }

  double of(Point cell) const {
    const Vec own = pose_.toOwn(middleOf(cell)) - Vec{0.5, 0.5};
    const Point low = cellAt(own);
    if (!frame_.contains(low) || !frame_.contains(low.moved(1, 1))) return 0;
    const double right = own.x - low.column.value;
    const double up = own.y - low.height.value;
    const auto along = [&](Point first) {
      return solid_[slotOf(first)] * (1 - right) + solid_[slotOf(first) + 1] * right;
    };
    return along(low) * (1 - up) + along(low.moved(0, 1)) * up;
  }

 private:
  std::size_t slotOf(Point cell) const {
    return static_cast<std::size_t>(cell.height - frame_.low.height) *
               static_cast<std::size_t>(frame_.width()) +
           static_cast<std::size_t>(cell.column - frame_.low.column);
  }

  Pose pose_;
  Rect frame_;
  std::vector<std::uint8_t> solid_;
};

struct Spot {
  Vec at;
  int number = 0;
};

/// Orders two equal sets alike, by halving both across their longer side again and again. So each
/// spot is paired with one near it.
void pairUp(std::span<Spot> these, std::span<Spot> those) {
  std::vector<std::pair<std::span<Spot>, std::span<Spot>>> pending{{these, those}};
  while (!pending.empty()) {
    const auto [one, other] = pending.back();
    pending.pop_back();
    if (one.size() < 2) continue;
    Vec low = one.front().at;
    Vec high = low;
    for (const Spot& spot : one) {
      low = {std::min(low.x, spot.at.x), std::min(low.y, spot.at.y)};
      high = {std::max(high.x, spot.at.x), std::max(high.y, spot.at.y)};
    }
    const bool wide = high.x - low.x > high.y - low.y;
    const auto order = [wide](const Spot& spot) {
      return std::pair(wide ? spot.at.x : spot.at.y, spot.number);
    };
    const std::size_t half = one.size() / 2;
    for (const std::span<Spot> set : {one, other})
      std::ranges::nth_element(set, set.begin() + static_cast<std::ptrdiff_t>(half), {}, order);
    pending.emplace_back(one.first(half), other.first(half));
    pending.emplace_back(one.subspan(half), other.subspan(half));
  }
}

/// Puts `cells` and `places` in matching order.
void assign(const Grid& grid, std::span<PieceCell> cells, const Pose& pose,
            std::vector<Index>& places) {
  const auto isLikeTheFirst = [&](const PieceCell& cell) {
    return cell.contents == cells.front().contents;
  };
  if (places.size() < cells.size() || std::ranges::all_of(cells, isLikeTheFirst)) return;
  std::vector<Spot> turned;
  std::vector<Spot> taken;
  turned.reserve(cells.size());
  taken.reserve(places.size());
  for (const PieceCell& cell : cells)
    turned.push_back({pose.toWorld(middleOf(cell.at)), static_cast<int>(turned.size())});
  for (const Index at : places) taken.push_back({middleOf(grid.pointOf(at)), at});
  pairUp(turned, taken);
  const auto isOfTheFirstsMaterial = [&](const PieceCell& cell) {
    return cell.contents.material == cells.front().contents.material;
  };
  // The order of the places decides where what they evict goes, so colours must not change it.
  if (std::ranges::all_of(cells, isOfTheFirstsMaterial)) {
    IndexMap cellOfPlace;
    for (std::size_t spot = 0; spot < turned.size(); ++spot)
      cellOfPlace.set(taken[spot].number, turned[spot].number);
    const std::vector<PieceCell> before(cells.begin(), cells.end());
    for (std::size_t place = 0; place < places.size(); ++place)
      cells[place] = before[static_cast<std::size_t>(cellOfPlace.find(places[place]))];
    return;
  }
  for (std::size_t spot = 0; spot < turned.size(); ++spot)
    places[static_cast<std::size_t>(turned[spot].number)] = taken[spot].number;
}

}  // namespace

std::vector<Index> squareFootprint(const Grid& grid, std::span<const PieceCell> cells,
                                   const Pose& pose, const IsFree& isFree) {
  const auto sign = [](double part) { return part < 0 ? -1.0 : 1.0; };
  const bool upright = std::abs(pose.turn.x) > std::abs(pose.turn.y);
  Pose square = pose;
  square.turn = upright ? Vec{sign(pose.turn.x), 0} : Vec{0, sign(pose.turn.y)};
  const Vec first = square.toWorld(middleOf(cells.front().at));
  square.place += middleOf(cellAt(first)) - first;
  const Vec astray = pose.turn - square.turn;
  std::vector<Index> places;
  for (const PieceCell& cell : cells) {
    const Vec arm = middleOf(cell.at) - pose.centre;
    const Point place = cellAt(square.toWorld(middleOf(cell.at)));
    if (arm.dot(arm) * astray.dot(astray) > 0.25 || !grid.bounds().contains(place) ||
        !isFree(grid.indexOf(place)))
      return {};
    places.push_back(grid.indexOf(place));
  }
  return places;
}

std::vector<Index> footprint(const Grid& grid, std::span<PieceCell> cells, const Pose& pose,
                             Index home, const IsFree& isFree) {
  const Coverage coverage(cells, pose);
  // The best covered first, and of those the first to be found. A cell that is taken is only passed
  // through, and late.
  std::priority_queue<std::pair<int, int>> best;
  std::vector<Index> found;
  IndexMap seen;
  const auto offer = [&](Index at) {
    if (isFixed(grid[at]) || grid[at] == Cell::Outside || !seen.add(at).second) return;
    const int covered = floorOf(1000 * coverage.of(grid.pointOf(at)));
    best.emplace(isFree(at) ? covered : covered / 3 - 1, -static_cast<int>(found.size()));
    found.push_back(at);
  };
  std::vector<Index> places;
  for (offer(home); places.size() < cells.size() && !best.empty();) {
    const Index at = found[static_cast<std::size_t>(-best.top().second)];
    best.pop();
    if (isFree(at)) places.push_back(at);
    for (const Index side : {at - grid.pitch(), at - 1, at + 1, at + grid.pitch()}) offer(side);
  }
  assign(grid, cells, pose, places);
  return places;
}

}  // namespace scree::weight
