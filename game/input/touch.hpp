// Fingers on the world. One uses the tool; two pinch and pan.
#pragma once

#include <SDL.h>

#include <map>

#include "game/play/workspace/workspace.hpp"

namespace scree {

class Touch {
 public:
  explicit Touch(Workspace& workspace) : workspace_(workspace) {}

  /// `pixel` is on the camera's canvas, and a finger that moves less than `slack` is at rest.
  void handle(const SDL_TouchFingerEvent& event, glm::dvec2 pixel, bool overPanel, double slack);
  void tick(double seconds);
  /// The fingers that are down will do no more, even when they lift.
  void cancel();
  bool active() const { return !fingers_.empty(); }

 private:
  enum class Phase : std::uint8_t {
    /// A second finger may be about to land, and must leave no mark.
    Waiting,
    /// The move is made when the finger lifts.
    Aiming,
    Using,
    Viewing
  };

  void land(SDL_FingerID finger, glm::dvec2 pixel, double slack);
  void aim(glm::dvec2 pixel, bool overPanel, double slack);
  void pinch(SDL_FingerID finger, glm::dvec2 pixel);
  void lift(SDL_FingerID finger);
  void press();

  Workspace& workspace_;
  std::map<SDL_FingerID, glm::dvec2> fingers_;
  Phase phase_ = Phase::Viewing;
  glm::dvec2 start_{};
  double secondsDown_ = 0;
};

}  // namespace scree
