// What a material sounds like: a note with two overtones, and a burst of noise.
#pragma once

#include <array>

namespace scree {

struct Timbre {
  float hertz = 420;
  /// As multiples of `hertz`. Whole numbers sound hollow, and others like a bell.
  std::array<float, 2> overtones{1.51F, 2.37F};
  /// How long the note lasts, in seconds, and how loud it is.
  float ring = 0.42F;
  float note = 0.11F;
  /// The pitch at its end, as a multiple of that at its start. A bubble's rises.
  float glide = 0.99F;
  /// The noise's pitch, length and loudness. A pour's hiss or rush has this pitch too.
  float noiseHertz = 4200;
  float noiseSeconds = 0.12F;
  float noise = 0.4F;
  /// Seconds to full loudness: longer for what is soft.
  float attack = 0.002F;
};

}  // namespace scree
