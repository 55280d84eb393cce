#include "game/sound/speaker.hpp"

#include <utility>

namespace scree {

Speaker::Speaker() {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) open();
  if (device_ != 0) driver_ = SDL_GetCurrentAudioDriver();
}

void Speaker::open() {
  SDL_AudioSpec wanted{};
  wanted.freq = Synth::sampleRate;
  wanted.format = AUDIO_F32SYS;
  wanted.channels = 2;
  wanted.samples = 1024;
  wanted.userdata = &synth_;
  wanted.callback = [](void* synth, Uint8* stream, int bytes) {
    static_cast<Synth*>(synth)->render(
        {reinterpret_cast<float*>(stream), static_cast<std::size_t>(bytes) / sizeof(float)});
  };
  device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
}

Speaker::~Speaker() {
  if (device_ != 0) SDL_CloseAudioDevice(device_);
}

/// When a sound server restarts, its driver must too. Another driver would do no better.
void Speaker::reconnect() {
  constexpr double secondsBetweenTries = 1;
  if (driver_.empty() || sinceLastTry_.seconds() < secondsBetweenTries) return;
  sinceLastTry_ = {};
  if (device_ != 0) SDL_CloseAudioDevice(std::exchange(device_, 0));
  synth_ = {};
  if (SDL_AudioInit(driver_.c_str()) == 0) open();
}

void Speaker::with(const std::function<void(Synth&)>& use) {
  if (device_ == 0 || SDL_GetAudioDeviceStatus(device_) == SDL_AUDIO_STOPPED) reconnect();
  if (device_ == 0) return;
  SDL_LockAudioDevice(device_);
  use(synth_);
  const bool silent = synth_.silent();
  SDL_UnlockAudioDevice(device_);
  SDL_PauseAudioDevice(device_, silent ? 1 : 0);
}

}  // namespace scree
