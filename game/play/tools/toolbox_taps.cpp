// The tap tool: placing taps, moving them and taking them away.
#include "game/play/tools/toolbox.hpp"
#include "game/play/worker/playthrough.hpp"
#include "game/playback/edits/hand.hpp"
#include "game/view/tap_marks.hpp"

namespace scree {

Tap Toolbox::aimedTap() const {
  const Brush brush = pouringBrush();
  const Pour mouth = pourOf(brush, cell(), world());
  const int rate = std::max(1, (brush.pourRate + roundsASecond / 2) / roundsASecond);
  return {mouth.first, mouth.last, mouth.first, mouth.height, rate,
          tapCount,    poured_,    true,        Side::Left,   brush.dye};
}

std::optional<std::size_t> Toolbox::pointedTap() const {
  if (held_ && held_->tap) return held_->tap->first;
  const Camera& camera = game_.world().camera;
  const Box pointed = camera.boxOf({cell(), cell()});
  const Taps& taps = game_.stage().taps;
  for (std::size_t number = taps.size(); number-- > 0;) {
    if (taps[number].mouth().contains(cell()) ||
        !boxOf(taps[number], camera).grown(3).clipped(pointed).empty())
      return number;
  }
  return std::nullopt;
}

void Toolbox::changeTaps(std::function<void(Taps&)> change, Gesture gesture) {
  game_.postAimed([change = std::move(change), gesture](Playthrough& play) {
    play.live().changeTaps(change, gesture);
  });
}

void Toolbox::takeTap(Hold& hold) {
  const std::optional<std::size_t> number = pointedTap();
  const Taps& taps = game_.stage().taps;
  if (hold.modifiers.secondary) {
    if (!number) return;
    return changeTaps([number = *number](Taps& all) {
      if (number < all.size()) all.erase(all.begin() + static_cast<std::ptrdiff_t>(number));
    });
  }
  hold.tap = {number.value_or(taps.size()), number ? taps[*number] : aimedTap()};
  hold.tapChanged = !number;
  if (!number) changeTaps([tap = aimedTap()](Taps& all) { all.push_back(tap); });
}

void Toolbox::moveTap(Hold& hold) {
  if (!hold.tap || std::exchange(hold.done, std::ssize(hold.points)) == std::ssize(hold.points))
    return;
  const int right = cell().column - hold.points.front().column;
  const int up = cell().height - hold.points.front().height;
  // A click may slip a little.
  constexpr double slip = 4;
  if (!hold.tapChanged && std::hypot(right, up) * game_.world().camera.zoom() <= slip) return;
  const Tap& taken = hold.tap->second;
  const Column first =
      std::clamp(taken.first + right, Column(1), Column(world().width - taken.width() + 1));
  const Height height = std::clamp(taken.height + up, Height(1), Height(world().height));
  changeTaps(
      [number = hold.tap->first, width = taken.width(), first, height](Taps& taps) {
        // A replay may have put other taps in its place.
        if (number >= taps.size() || taps[number].width() != width) return;
        Tap& tap = taps[number];
        const int by = first - tap.first;
        tap.first = first;
        tap.last = tap.last + by;
        tap.start = tap.start + by;
        tap.height = height;
      },
      std::exchange(hold.tapChanged, true) ? Gesture::Continued : Gesture::New);
}

}  // namespace scree
