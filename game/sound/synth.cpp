#include "game/sound/synth.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "game/view/looks.hpp"

namespace scree {
namespace {

constexpr float tau = 2 * std::numbers::pi_v<float>;
constexpr float tick = 1.0F / Synth::sampleRate;
constexpr std::size_t mostVoices = 28;

/// The grain that has just landed, or failing that one on its way.
Cell landingGrainOf(const Stage& stage) {
  if (stage.action) {
    const Point cell =
        pointAt(static_cast<int>(stage.action->x) + 1, static_cast<int>(stage.action->y) + 1);
    if (stage.resting.bounds().contains(cell) && isGrain(stage.resting[cell]))
      return stage.resting[cell];
  }
  return stage.grains.empty() ? defaultGrain : stage.grains.front().contents.material;
}

/// The liquid that falls, or else the one that foams most. Empty if none is moving.
Cell rushingLiquidOf(const Stage& stage) {
  if (!stage.spray.empty()) return stage.spray.front().liquid;
  return stage.layers.empty() ? Cell::Empty
                              : std::ranges::max_element(stage.layers, {}, &Layer::foam)->liquid;
}

}  // namespace

/// No two blows have quite the same pitch.
Timbre Synth::timbreOf(Cell material, const MaterialTable& materials) {
  Timbre timbre = looksOf(materials)[material].timbre;
  const float detuning = 1 + 0.12F * whiteNoise();
  timbre.hertz *= detuning;
  timbre.noiseHertz *= detuning;
  return timbre;
}

/// At a `depth` of 2 it is an octave lower, and lasts twice as long.
void Synth::strike(const Timbre& timbre, float depth, float loudness) {
  const float noiseHertz = timbre.noiseHertz / depth;
  voices_.push_back({true, noiseHertz, 0.57F * noiseHertz, timbre.noiseSeconds * depth,
                     timbre.noise * loudness, 0, timbre.attack});
  for (const float partial : {1.0F, timbre.overtones[0], timbre.overtones[1]}) {
    const float pitch = timbre.hertz * partial / depth;
    voices_.push_back({false, pitch, timbre.glide * pitch, timbre.ring * depth / partial,
                       timbre.note * loudness / std::sqrt(partial), 0.006F * (partial - 1),
                       timbre.attack});
  }
}

/// The material's own sound, swelling and rising.
void Synth::grow(Timbre timbre) {
  timbre.glide *= 1.3F;
  timbre.attack += 0.025F;
  timbre.ring = std::clamp(timbre.ring, 0.16F, 0.4F);
  timbre.noiseSeconds = std::max(timbre.noiseSeconds, 0.1F);
  strike(timbre, 0.85F, 0.5F);
}

/// Tones that are a little apart beat against each other, which makes them rough.
void Synth::groan(float mass) {
  const float hertz = (170 - 80 * mass) * (1 + 0.1F * whiteNoise());
  const float seconds = 0.7F + 0.8F * mass;
  for (const float partial : {1.0F, 1.13F, 2.9F, 3.08F}) {
    voices_.push_back({false, hertz * partial, 0.68F * hertz * partial, seconds,
                       (0.2F + 0.2F * mass) / std::sqrt(partial), 0, 0.15F});
  }
  voices_.push_back({true, 6 * hertz, 3 * hertz, seconds, 0.1F, 0, 0.2F});
}

void Synth::grind(float mass) {
  voices_.push_back({true, 420 - 200 * mass, 130, 0.5F + 0.7F * mass, 0.3F + 0.4F * mass, 0, 0.1F});
  for (const float delay : {0.0F, 0.09F, 0.15F, 0.27F})
    voices_.push_back(
        {true, 2300 + 800 * whiteNoise(), 900, 0.04F, 0.3F + 0.2F * mass, delay * (1 + mass)});
}

void Synth::crash(const Timbre& timbre, float mass) {
  strike(timbre, 1 + mass);
  voices_.push_back({true, 1.1F * timbre.noiseHertz, 0.6F * timbre.noiseHertz, 0.35F + 0.9F * mass,
                     0.2F + 0.4F * mass});
  voices_.push_back({false, 150 - 60 * mass, 40, 0.2F + 0.5F * mass, 0.2F + 0.6F * mass});
  // The shards tinkle down after it.
  for (int shard = 0; shard < 3 + static_cast<int>(7 * mass); ++shard) {
    const float pitch = std::min(4600.0F, 1.9F * timbre.hertz) * (1 + 0.47F * whiteNoise());
    voices_.push_back({false, pitch, pitch, timbre.ring / 2, 0.08F,
                       0.04F + std::abs(whiteNoise()) * (0.2F + 0.5F * mass)});
  }
}

void Synth::play(const Cue& cue, const Grid& world) {
  const std::size_t first = voices_.size();
  const Timbre timbre = timbreOf(cue.material, world.materials());
  const float mass = std::min(
      1.0F, std::sqrt(std::abs(cue.amount) * 12 / static_cast<float>(world.size().cells())));
  switch (cue.kind) {
    case Cue::Kind::Throw:
      voices_.push_back({true, 500, 1700, 0.22F, 0.16F, 0, 0.07F});
      break;
    case Cue::Kind::Shatter:
      strike(timbre);
      break;
    case Cue::Kind::Smash:
      strike(timbre, 1.8F + std::min(1.0F, std::abs(cue.amount) / 40));
      voices_.push_back({false, 140, 48, 0.3F, 0.7F});
      break;
    case Cue::Kind::Clank:
      strike(timbre);
      voices_.push_back({false, 420, 290, 0.06F, 0.15F});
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
    case Cue::Kind::Splash:
      if (voices_.size() < 12) strike(timbre, 1, 0.7F);
      break;
    case Cue::Kind::Steam:
      if (voices_.size() < 8) voices_.push_back({true, 5200, 3800, 0.6F, 0.09F, 0, 0.05F});
      break;
    case Cue::Kind::Grow:
      if (voices_.size() < 8) grow(timbre);
      break;
    case Cue::Kind::Fizz:
      if (voices_.size() < 8)
        voices_.push_back({true, timbre.noiseHertz, 0.8F * timbre.noiseHertz, 0.08F, 0.1F});
      break;
    case Cue::Kind::Blast:
      voices_.push_back({true, 2600, 300, 0.16F, 0.9F});
      voices_.push_back({true, 420, 45, 0.6F + std::min(1.2F, cue.amount / 40), 1});
      voices_.push_back({false, 110, 30, 0.7F, 0.9F});
      break;
    case Cue::Kind::Creak:
      looksOf(world.materials())[cue.material].finish == Finish::Timber ? groan(mass) : grind(mass);
      break;
    case Cue::Kind::Crash:
      crash(timbre, mass);
      break;
    case Cue::Kind::Impact:
      strike(timbre, 1.2F + mass, 0.4F + 0.5F * mass);
      break;
  }
  for (Voice& voice : std::span(voices_).subspan(first))
    voice.pan = 0.2F + 0.6F * cue.at.x / static_cast<float>(world.width());
}

void Synth::hearGrains(const Stage& stage, double seconds) {
  hissWanted_ = 0;
  if (stage.rocksLanded == 0) return;
  const Timbre timbre = timbreOf(landingGrainOf(stage), stage.materials());
  const auto rate = static_cast<float>(static_cast<double>(stage.rocksLanded) / seconds);
  hissWanted_ = std::min(0.3F, 0.022F * std::log1p(rate / 20)) * std::sqrt(timbre.noise / 0.4F);
  hissBrightness_ = timbre.noiseHertz / (timbre.noiseHertz + 1720);
  // A few grains are heard one by one, and some of a stream over its hiss.
  if (voices_.size() < 12 && (stage.rocksLanded < 3 || random_.chance(1, 4)))
    strike(timbre, 1, stage.rocksLanded < 3 ? 0.45F : 0.25F);
}

void Synth::hearLiquids(const Stage& stage, double seconds) {
  rushWanted_ = std::min(0.3F, 0.09F * std::log1p(stage.rushing / static_cast<float>(seconds)));
  const Cell liquid = stage.rushing > 0 ? rushingLiquidOf(stage) : Cell::Empty;
  if (liquid == Cell::Empty) return;
  // A brighter rush lets more of the noise through, and would be louder.
  const float hertz = looksOf(stage.materials())[liquid].timbre.noiseHertz;
  rushBrightness_ = hertz / (hertz + 8000);
  rushWanted_ *= std::sqrt(0.12F / rushBrightness_);
}

void Synth::hear(const Stage& stage, double seconds) {
  bool landed = false;
  for (const Cue& cue : stage.cues) {
    // A piece has a cue for each place where it lands, but rings once.
    if (cue.kind == Cue::Kind::Impact && std::exchange(landed, true)) continue;
    if (voices_.size() < mostVoices) play(cue, stage.resting);
  }
  hearGrains(stage, std::max(seconds, 0.004));
  hearLiquids(stage, std::max(seconds, 0.004));
  const bool fireRuns =
      std::exchange(heardAt_, stage.clock) != stage.clock && !stage.flames.empty();
  roarWanted_ =
      fireRuns ? std::min(0.4F, 0.1F + 0.03F * std::log1p(static_cast<float>(stage.flames.size())))
               : 0;
  if (fireRuns && voices_.size() < 10 && random_.chance(1, 4))
    voices_.push_back({true, 2800 + 1500 * whiteNoise(), 2000, 0.02F, 0.3F});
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
    hissLow_ += hissBrightness_ * (whiteNoise() * (0.5F + crackle_) - hissLow_);
    hissLower_ += 0.27F * hissBrightness_ * (hissLow_ - hissLower_);
    glm::vec2 sum(2 * hiss_ * (hissLow_ - hissLower_));
    rush_ += (rushWanted_ - rush_) * 6 * tick;
    roar_ += (roarWanted_ - roar_) * 6 * tick;
    rushLow_ += rushBrightness_ * (whiteNoise() - rushLow_);
    roarLow_ += 0.02F * (rushLow_ - roarLow_);
    sum += 2 * rush_ * (rushLow_ - roarLow_) + 5 * roar_ * roarLow_;
    for (Voice& voice : voices_) sum += next(voice) * 1.4F * glm::vec2(1 - voice.pan, voice.pan);
    samples[at] = std::tanh(sum.x) * volume_;
    samples[at + 1] = std::tanh(sum.y) * volume_;
  }
  std::erase_if(voices_,
                [](const Voice& voice) { return voice.age > voice.delay + voice.seconds; });
}

}  // namespace scree
