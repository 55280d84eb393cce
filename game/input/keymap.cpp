// Matching key presses to commands, and naming keys, on any keyboard layout.
#include "game/input/commands.hpp"

namespace scree {
namespace {

/// On a layout with no Latin letters, a letter key counts as the one in its place on QWERTY.
SDL_Keycode meaningOf(SDL_Scancode place, SDL_Keycode typed) {
  const bool letterKey = place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z;
  return letterKey && typed > 0x24F ? 'a' + (place - SDL_SCANCODE_A) : typed;
}

/// A lone comma or full stop is too small to read.
std::string nameOf(SDL_Keycode key) {
  switch (key) {
    case SDLK_RETURN:
      return "Enter";
    case SDLK_ESCAPE:
      return "Esc";
    case SDLK_COMMA:
      return "Comma";
    case SDLK_PERIOD:
      return "Full stop";
    default:
      return SDL_GetKeyName(key);
  }
}

/// Empty if the layout has no such key, or gives it to another command.
std::string labelOf(const Chord& chord, const Command& command) {
  SDL_Scancode place = chord.key == 0 ? chord.place : SDL_GetScancodeFromKey(chord.key);
  if (place == SDL_SCANCODE_UNKNOWN && chord.key >= 'a' && chord.key <= 'z') {
    place = static_cast<SDL_Scancode>(SDL_SCANCODE_A + (chord.key - 'a'));
  }
  const auto held =
      static_cast<Uint16>((chord.control ? KMOD_LCTRL : 0) | (chord.shift ? KMOD_LSHIFT : 0));
  const SDL_Keycode typed = SDL_GetKeyFromScancode(place);
  const Command* const meant = commandFor(SDL_Keysym{place, typed, held, 0});
  if (meant != &command || *SDL_GetKeyName(typed) == 0) return {};
  const std::string name = nameOf(typed);
  return std::string(chord.control ? "Ctrl+" : "") + (chord.shift ? "Shift+" : "") + name;
}

}  // namespace

const Command* commandFor(const SDL_Keysym& key) {
  const bool control = (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
  const bool shift = (key.mod & KMOD_SHIFT) != 0;
  if ((key.mod & KMOD_LALT) != 0) return nullptr;
  const SDL_Keycode meaning = meaningOf(key.scancode, key.sym);
  const bool digitRow = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
  // Shift may be needed to type a key at all, so a chord without it matches too, though less well.
  // What a key types beats where it lies, except for the tools on the row of digits.
  const Command* best = nullptr;
  int bestFit = 0;
  for (const Command& command : commands()) {
    for (const Chord& chord : command.chords) {
      const bool sameKey = chord.key != 0 ? chord.key == meaning : chord.place == key.scancode;
      if (!sameKey || chord.control != control || (chord.shift && !shift)) continue;
      const int fit = 1 + (chord.shift == shift ? 1 : 0) + ((chord.key != 0) != digitRow ? 2 : 0);
      if (fit > bestFit) best = &command;
      bestFit = std::max(bestFit, fit);
    }
  }
  return best;
}

std::string keyLabel(const Command& command) {
  for (const Chord& chord : command.chords) {
    if (std::string label = labelOf(chord, command); !label.empty()) return label;
  }
  return {};
}

std::string allKeyLabels(const Command& command) {
  std::string labels;
  for (const Chord& chord : command.chords) {
    const std::string label = labelOf(chord, command);
    // The keypad's twins go without saying.
    if (label.empty() || label == labels || label.starts_with("Keypad")) continue;
    labels += (labels.empty() ? "" : "  or  ") + label;
  }
  return labels;
}

}  // namespace scree
