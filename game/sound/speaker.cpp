#include "game/sound/speaker.hpp"

namespace scree {

Speaker::Speaker() {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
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

void Speaker::with(const std::function<void(Synth&)>& use) {
  if (device_ == 0) return;
  SDL_LockAudioDevice(device_);
  use(synth_);
  const bool silent = synth_.silent();
  SDL_UnlockAudioDevice(device_);
  SDL_PauseAudioDevice(device_, silent ? 1 : 0);
}

}  // namespace scree
