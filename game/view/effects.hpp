// Shards, splinters, dust and shake. They are decoration: they have random numbers of their own,
// and nothing depends on them.
#pragma once

#include "engine/world/random.hpp"
#include "game/playback/stage/stage.hpp"
#include "game/view/canvas.hpp"

namespace scree {

class Effects {
 public:
  /// Calm effects keep the marks that inform, and lose the debris and the shake.
  void setCalm(bool calm) { calm_ = calm; }
  void react(const Stage& stage, const Camera& camera);
  void celebrate(const Camera& camera);
  void advance(double seconds);
  void paint(Canvas& canvas, const Camera& camera) const;

  bool idle() const { return particles_.empty() && shake_ == 0 && flash_ == 0; }
  /// As a part of the canvas's height.
  glm::vec2 shake() const;

 private:
  enum class Form : std::uint8_t { Chip, Puff, Ring, Cross, Bead, Tongue, Smoke, Glint };

  /// Sizes and speeds are in cells.
  struct Particle {
    Form form;
    Colour colour;
    glm::vec2 place;
    glm::vec2 velocity;
    float size;
    float life;
    float gravity = 0;
    float angle = 0;
    float age = 0;
  };

  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(random_.between(0, 1000)) / 1000;
  }
  void add(const Particle& particle);
  void chips(glm::vec2 at, int count, Colour colour, glm::vec2 push, float size);
  void dust(glm::vec2 at, int count, float size);
  void splash(const Cue& cue, Colour liquid);
  void smash(const Cue& cue, Colour material);
  void creak(glm::vec2 at, Colour material, float weight);
  void crash(const Cue& cue, Colour material, float weight);
  void blast(const Cue& cue);
  void smoke(glm::vec2 at, Colour colour, float size);
  void grow(glm::vec2 at, Colour material);
  void burn(const Stage& stage);
  void react(const Cue& cue, Colour material);

  Random random_{1};
  std::vector<Particle> particles_;
  /// The cells in a hundredth of the canvas's height, so that effects look alike at any zoom.
  float unit_ = 1;
  float cellsInView_ = 1;
  float shake_ = 0;
  float flash_ = 0;
  /// The stage's clock when flames last gave off particles, so that a paused fire gives none.
  float burntAt_ = 0;
  float clock_ = 0;
  float nextRefusalAt_ = 0;
  bool calm_ = false;
};

}  // namespace scree
