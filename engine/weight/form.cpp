#include "engine/weight/form.hpp"

namespace scree::weight {

Form::Form(Cells lifted, const MaterialTable& materials)
    : cells(std::move(lifted)), bounds{cells.own.front().at, cells.own.front().at} {
  weigh(materials);
  findSurroundings();
  takeSamples();
}

void Form::weigh(const MaterialTable& materials) {
  forEachPart([&](const PieceCell& cell) {
    const double weight = materials.weightOf(cell.contents.material);
    mass += weight;
    centre += middleOf(cell.at) * weight;
    bounds = bounds.joined({cell.at, cell.at});
  });
  centre = {centre.x / mass, centre.y / mass};
  double furthest = 0;
  double nearest = -1;
  forEachPart([&](const PieceCell& cell) {
    const Cell material = cell.contents.material;
    const Vec arm = middleOf(cell.at) - centre;
    const double squared = arm.dot(arm);
    // A square of side 1 has an inertia of a sixth about its own middle.
    inertia += materials.weightOf(material) * (squared + 1.0 / 6);
    furthest = std::max(furthest, squared);
    if (!isRigid(material)) return;
    brittle = brittle || materials[material].rubble != Cell::Empty;
    if (nearest >= 0 && squared >= nearest) return;
    nearest = squared;
    heart = cell;
  });
  radius = std::sqrt(furthest) + 0.75;
}

void Form::findSurroundings() {
  constexpr int reach = Surroundings::reach;
  constexpr int side = Surroundings::side;
  padded_ = bounds.grown(reach);
  const auto width = static_cast<std::size_t>(padded_.width());
  const std::size_t area = width * static_cast<std::size_t>(padded_.height());
  // Each cell's own row of five first, and then five such rows.
  std::vector<std::uint8_t> rows(area + 2 * width * reach);
  forEachPart([&](const PieceCell& cell) {
    const std::size_t rightmost =
        static_cast<std::size_t>(cell.at.height - padded_.low.height + reach) * width +
        static_cast<std::size_t>(cell.at.column - padded_.low.column + reach);
    for (unsigned bit = 0; bit < side; ++bit)
      rows[rightmost - bit] |= static_cast<std::uint8_t>(1U << bit);
  });
  around_.resize(area);
  for (unsigned row = 0; row < side; ++row) {
    const std::uint8_t* const from = rows.data() + row * width;
    for (std::size_t at = 0; at < area; ++at) around_[at] |= std::uint32_t{from[at]} << row * side;
  }
  forEachPart([&](const PieceCell& cell) {
    if (around(cell.at).isCorner()) corners.push_back(middleOf(cell.at));
  });
}

/// Each is the mean of the cells in one block of a coarse grid over the bounds.
void Form::takeSamples() {
  constexpr int blocks = 4;
  std::array<Sample, std::size_t{2} * blocks * blocks> sums{};
  const auto add = [&](Point at, bool air) {
    const int across = (at.column - bounds.low.column) * blocks / bounds.width();
    const int up = (at.height - bounds.low.height) * blocks / bounds.height();
    Sample& sum = sums[static_cast<std::size_t>(2 * (up * blocks + across)) + (air ? 1U : 0U)];
    sum = {sum.at + middleOf(at), sum.volume + 1, air};
  };
  forEachPart([&](const PieceCell& cell) { add(cell.at, false); });
  for (const Point at : cells.air) add(at, true);
  for (const Sample& sum : sums) {
    if (sum.volume > 0) samples.push_back({sum.at * (1 / sum.volume), sum.volume, sum.air});
  }
}

}  // namespace scree::weight
