#include "game/view/scene.hpp"

#include "game/view/airborne.hpp"

namespace scree {

Canvas& Scene::paint(const Stage& stage, const Camera& camera) {
  frame_ = resting_.update(stage, camera);
  paintAirborne(frame_, camera, stage);
  effects_.paint(frame_, camera);
  return frame_;
}

}  // namespace scree
