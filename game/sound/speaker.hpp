// The sound card. With none, the game is silent.
#pragma once

#include <SDL.h>

#include <functional>
#include <string>

#include "game/sound/synth.hpp"
#include "game/work/job.hpp"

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
  void open();
  void reconnect();

  Synth synth_;
  /// Empty if there was no sound to begin with.
  std::string driver_;
  Stopwatch sinceLastTry_;
  SDL_AudioDeviceID device_ = 0;
};

}  // namespace scree
