#include "game/view/scene.hpp"

#include "game/view/airborne.hpp"
#include "game/view/specks.hpp"
#include "game/view/textures.hpp"

namespace scree {
namespace {

/// The glow of cells that burn. The tongues of flame over them are effects.
void paintFlames(Canvas& canvas, const Camera& camera, const Stage& stage) {
  static const Ramp heat({0x1A0C0A, 0x8E1808, 0xF2600F, 0xFFC838, 0xFFF8D8});
  const Rect seen = camera.visible();
  const auto flicker = static_cast<int>(stage.clock * 18);
  for (const Flame& flame : stage.flames) {
    if (!seen.contains(flame.cell) || isOpen(flame.fuel)) continue;
    const int noise =
        speckle(flame.cell.column.value + 31 * flicker, flame.cell.height.value) - 128;
    // White as it catches, and then an ember.
    const int brightness = static_cast<int>(110 - 170 * std::min(flame.age, 1.0F)) + noise / 3;
    canvas.fill(camera.boxOf({flame.cell, flame.cell}), heat[brightness],
                weightOf(0.35F + 6 * flame.age) * 9 / 10);
  }
}

}  // namespace

Canvas& Scene::paint(const Stage& stage, const Camera& camera) {
  resting_.paintOn(frame_, stage, camera, liquids_.update(stage));
  paintSpecks(frame_, camera, stage.specks, looksOf(stage.materials()));
  paintFalling(frame_, camera, stage);
  turning_.paint(frame_, camera, stage.turning);
  liquids_.paint(frame_, camera, stage);
  paintFlames(frame_, camera, stage);
  paintTapsAndSticks(frame_, camera, stage);
  effects_.paint(frame_, camera);
  return frame_;
}

}  // namespace scree
