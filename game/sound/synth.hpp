// Every sound of the game, made from sine waves and filtered noise.
#pragma once

#include <span>
#include <vector>

#include "engine/world/random.hpp"
#include "game/playback/stage/stage.hpp"
#include "game/view/timbre.hpp"

namespace scree {

class Synth {
 public:
  static constexpr int sampleRate = 44'100;

  /// Sounds what happened on the stage in the last `seconds`.
  void hear(const Stage& stage, double seconds);
  void playSkip();
  void playWin();
  /// From 0 to 1.
  void setVolume(float volume) { volume_ = volume * volume; }

  /// Fills `samples`, which alternate between left and right.
  void render(std::span<float> samples);
  bool silent() const {
    return voices_.empty() && hiss_ + rush_ + roar_ < 1e-4F &&
           hissWanted_ + rushWanted_ + roarWanted_ == 0;
  }

 private:
  /// A tone, or a band of noise, that glides from one pitch to another as it dies away.
  struct Voice {
    bool noise = false;
    float fromHertz = 0;
    float toHertz = 0;
    float seconds = 0;
    float loudness = 0;
    float delay = 0;
    float attack = 0.002F;
    /// From 0, left, to 1.
    float pan = 0.5F;
    float age = 0;
    float phase = 0;
    float low = 0;
    float band = 0;
  };

  void play(const Cue& cue, const Grid& world);
  void hearGrains(const Stage& stage, double seconds);
  void hearLiquids(const Stage& stage, double seconds);
  void strike(const Timbre& timbre, float depth = 1, float loudness = 1);
  void grow(Timbre timbre);
  void groan(float mass);
  void grind(float mass);
  void crash(const Timbre& timbre, float mass);
  Timbre timbreOf(Cell material, const MaterialTable& materials);
  float next(Voice& voice);
  float whiteNoise() { return static_cast<float>(random_.between(-1000, 1000)) / 1000; }

  Random random_{2};
  std::vector<Voice> voices_;
  float volume_ = 0;
  float hiss_ = 0;
  float hissWanted_ = 0;
  float hissLow_ = 0;
  float hissLower_ = 0;
  float crackle_ = 0;
  /// How much of each new sample the filters let in, by the material that is heard.
  float hissBrightness_ = 0.55F;
  float rushBrightness_ = 0.12F;
  // Of liquids, and of fire.
  float rush_ = 0;
  float rushWanted_ = 0;
  float rushLow_ = 0;
  float roar_ = 0;
  float roarWanted_ = 0;
  float roarLow_ = 0;
  float heardAt_ = 0;
};

}  // namespace scree
