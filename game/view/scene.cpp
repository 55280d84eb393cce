#include "game/view/scene.hpp"

#include "game/view/airborne.hpp"
#include "game/view/flames.hpp"

namespace scree {

Canvas& Scene::paint(const Stage& stage, const Camera& camera) {
  frame_ = resting_.update(stage, camera, liquids_.update(stage));
  paintFalling(frame_, camera, stage);
  liquids_.paint(frame_, camera, stage);
  paintFlames(frame_, camera, stage);
  paintTapsAndSticks(frame_, camera, stage);
  effects_.paint(frame_, camera);
  return frame_;
}

}  // namespace scree
