// The sound card. With none, the game is silent.
#pragma once

#include <SDL.h>

#include <functional>

#include "game/sound/synth.hpp"

namespace scree {

class Speaker {
 public:
  Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  /// Lends the synthesiser to `use`, safe from the audio thread.
  void with(const std::function<void(Synth&)>& use);

 private:
  Synth synth_;
  SDL_AudioDeviceID device_ = 0;
};

}  // namespace scree
