#include "game/play/frames/test_tube.hpp"

namespace scree {
namespace {

/// Fuel must stay dry, and what lights it needs some. All else shows its weight in water.
Cell usualPartnerOf(const Material& subject, const MaterialTable& materials) {
  const auto first = [&](auto suits) {
    const auto row = std::ranges::find_if(materials.rows(), [&](const Material& each) {
      return each.cell != subject.cell && suits(each);
    });
    return row != materials.rows().end() ? row->cell : defaultGrain;
  };
  if (isSolid(subject.cell) && (subject.burns || subject.slippery || subject.swallows))
    return defaultGrain;
  if (subject.lights)
    return first([](const Material& row) { return row.burns && isRigid(row.cell); });
  return first([](const Material& row) { return isLiquid(row.cell); });
}

}  // namespace

Level testTubeOf(const MaterialTable& materials, Cell subject, Cell other) {
  if (other == Cell::Empty) other = usualPartnerOf(materials[subject], materials);
  Level level;
  level.grid = Grid(TestTube::size, materials.under(newestRules));
  Grid& grid = level.grid;
  const Rect all = grid.bounds();
  // What cannot move lies still, and the other comes to it.
  const bool swaps =
      isFixed(subject) || (isRigid(subject) && materials[subject].slippery && isGrain(other));
  const Cell lower = swaps ? subject : other;
  const Cell upper = swaps ? other : subject;
  constexpr int depth = 14;
  const int middle = all.width() / 2;
  for (int height = 1; height <= depth; ++height) {
    const int inset = swaps && materials[subject].slippery ? height : 0;
    grid.fill(rectAt(1 + inset, height, all.width() - inset, height), lower);
  }
  const int foot = isFixed(upper) ? depth + 1 : 30;
  grid.fill(rectAt(middle - 6, foot, middle + 7, foot + 7), upper);
  if (canBePoured(upper)) {
    Pour pour = Pour::across(Column(middle), Column(middle + 1), grid.top(), 70);
    pour.material = upper;
    level.moves.emplace_back(pour);
  }
  if (materials[subject].burns) level.moves.emplace_back(Paint{{Fire{all}}});
  return level;
}

const Canvas& TestTube::frame(double seconds, glm::ivec2 pixels) {
  constexpr double longestStep = 0.05;
  constexpr double secondsToLook = 1.8;
  seconds = std::min(seconds, longestStep);
  if (run_->replay.finished()) run_->secondsAtRest += seconds;
  if (run_->secondsAtRest > secondsToLook) restart();
  run_->replay.advance(seconds);
  Camera camera;
  camera.setCanvas(pixels, {{}, pixels});
  camera.frame(size);
  run_->scene.effects().setCalm(true);
  run_->scene.effects().advance(seconds);
  run_->scene.effects().react(run_->replay.stage(), camera);
  return run_->scene.paint(run_->replay.stage(), camera);
}

}  // namespace scree
