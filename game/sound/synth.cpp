#include "game/sound/synth.hpp"

#include <cmath>
#include <numbers>

#include "game/view/looks.hpp"

namespace scree {
namespace {

constexpr float tau = 2 * std::numbers::pi_v<float>;
constexpr float tick = 1.0F / Synth::sampleRate;
constexpr std::size_t mostVoices = 28;

}  // namespace

void Synth::play(const Cue& cue, Size world) {
  const std::size_t first = voices_.size();
  const float hertz = lookOf(cue.material).hertz * (1 + 0.12F * whiteNoise());
  const float mass =
      std::min(1.0F, std::sqrt(std::abs(cue.amount) * 12 / static_cast<float>(world.cells())));
  switch (cue.kind) {
    case Cue::Kind::Throw:
      voices_.push_back({true, 500, 1700, 0.22F, 0.16F, 0, 0.07F});
      break;
    case Cue::Kind::Shatter:
      voices_.push_back({true, 4200, 2400, 0.12F, 0.4F});
      for (const float partial : {1.0F, 1.51F, 2.37F}) {
        voices_.push_back({false, hertz * partial, 0.99F * hertz * partial, 0.42F / partial, 0.11F,
                           0.012F * partial});
      }
      break;
    case Cue::Kind::Clank:
      voices_.push_back({false, hertz, 0.7F * hertz, 0.1F, 0.35F});
      voices_.push_back({true, 1300, 700, 0.06F, 0.3F});
      break;
    case Cue::Kind::Thud:
      voices_.push_back(
          {false, 170 - 85 * mass, 62 - 28 * mass, 0.18F + 0.7F * mass, 0.25F + 0.7F * mass});
      voices_.push_back({true, 900 - 500 * mass, 90, 0.14F + 1.1F * mass, 0.2F + 0.8F * mass});
      break;
    case Cue::Kind::Blocked:
      if (voices_.empty()) voices_.push_back({false, 150, 120, 0.12F, 0.18F});
      break;
    case Cue::Kind::Paint:
      voices_.push_back({true, 900, 500, 0.09F, 0.2F, 0, 0.01F});
      break;
    case Cue::Kind::Impact:
      break;
  }
  for (Voice& voice : std::span(voices_).subspan(first))
    voice.pan = 0.2F + 0.6F * cue.at.x / static_cast<float>(world.width);
}

void Synth::hear(const Stage& stage, double seconds) {
  for (const Cue& cue : stage.cues) {
    if (voices_.size() < mostVoices) play(cue, stage.resting.size());
  }
  const auto rate =
      static_cast<float>(static_cast<double>(stage.rocksLanded) / std::max(seconds, 0.004));
  hissWanted_ = std::min(0.3F, 0.022F * std::log1p(rate / 20));
  // A few rocks are heard one by one.
  if (stage.rocksLanded > 0 && stage.rocksLanded < 3 && voices_.size() < 4) {
    voices_.push_back({true, 2100 + 700 * whiteNoise(), 1400, 0.035F, 0.2F});
  }
}

void Synth::playSkip() {
  voices_.push_back({true, 400, 3600, 0.2F, 0.2F, 0, 0.1F});
  voices_.push_back({false, 660, 990, 0.3F, 0.14F, 0.08F});
}

void Synth::playWin() {
  float delay = 0.1F;
  for (const float hertz : {523.3F, 659.3F, 784.0F, 1046.5F}) {
    voices_.push_back({false, hertz, hertz, 1.3F, 0.2F, delay});
    voices_.push_back({false, 2 * hertz, 2 * hertz, 0.6F, 0.06F, delay});
    delay += 0.11F;
  }
}

float Synth::next(Voice& voice) {
  voice.age += tick;
  const float age = voice.age - voice.delay;
  if (age < 0 || age > voice.seconds) return 0;
  const float left = 1 - age / voice.seconds;
  const float level = voice.loudness * std::min(1.0F, age / voice.attack) * left * left * left;
  const float turn = tau * tick * (voice.toHertz + (voice.fromHertz - voice.toHertz) * left * left);
  if (!voice.noise) {
    voice.phase = std::fmod(voice.phase + turn, tau);
    return level * std::sin(voice.phase);
  }
  // A state-variable filter. A narrow band holds less of the noise, which the last factor makes up.
  voice.low += turn * voice.band;
  voice.band += turn * (whiteNoise() - voice.low - 0.8F * voice.band);
  return level * voice.band * 0.7F / std::sqrt(turn);
}

void Synth::render(std::span<float> samples) {
  for (std::size_t at = 0; at + 1 < samples.size(); at += 2) {
    hiss_ += (hissWanted_ - hiss_) * 14 * tick;
    crackle_ = random_.chance(1, 120) ? 1.5F * std::abs(whiteNoise()) : crackle_ * 0.97F;
    hissLow_ += 0.55F * (whiteNoise() * (0.5F + crackle_) - hissLow_);
    hissLower_ += 0.15F * (hissLow_ - hissLower_);
    glm::vec2 sum(2 * hiss_ * (hissLow_ - hissLower_));
    for (Voice& voice : voices_) sum += next(voice) * 1.4F * glm::vec2(1 - voice.pan, voice.pan);
    samples[at] = std::tanh(sum.x) * volume_;
    samples[at + 1] = std::tanh(sum.y) * volume_;
  }
  std::erase_if(voices_,
                [](const Voice& voice) { return voice.age > voice.delay + voice.seconds; });
}

}  // namespace scree
