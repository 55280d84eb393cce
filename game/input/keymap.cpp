#include "game/input/keymap.hpp"

#include "engine/formats/text.hpp"
#include "game/work/notices.hpp"

namespace scree {
namespace {

bool isLetter(SDL_Keycode key) { return key >= 'a' && key <= 'z'; }
bool isLetterKey(SDL_Scancode place) { return place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z; }
SDL_Scancode placeOnQwerty(SDL_Keycode letter) {
  return static_cast<SDL_Scancode>(SDL_SCANCODE_A + (letter - 'a'));
}

/// On a layout such as Russian, a letter key means the letter that QWERTY has in its place.
SDL_Keycode meaningOf(SDL_Scancode place, SDL_Keycode typed) {
  constexpr SDL_Keycode lastLatin = 0x24F;
  if (!isLetterKey(place) || isLetter(typed)) return typed;
  const SDL_Keycode letter = 'a' + (place - SDL_SCANCODE_A);
  return typed > lastLatin || SDL_GetScancodeFromKey(letter) == SDL_SCANCODE_UNKNOWN ? letter
                                                                                     : typed;
}

/// These replace SDL's names. A lone comma or full stop is too small to read.
constexpr std::array<std::pair<SDL_Keycode, const char*>, 4> ownKeyNames{
    {{SDLK_RETURN, "Enter"},
     {SDLK_ESCAPE, "Esc"},
     {SDLK_COMMA, "Comma"},
     {SDLK_PERIOD, "Full stop"}}};

/// Its key is SDLK_UNKNOWN if `text` names none.
Chord chordNamed(std::string_view text) {
  Chord chord;
  const auto take = [&](std::string_view word, bool& held) {
    if (!lowerCase(text).starts_with(word)) return false;
    text.remove_prefix(word.size());
    return held = true;
  };
  while (take("ctrl+", chord.control) || take("shift+", chord.shift)) {
  }
  const std::string name(text);
  chord.key = SDL_GetKeyFromName(name.c_str());
  for (const auto& [key, own] : ownKeyNames) {
    if (lowerCase(own) == lowerCase(name)) chord.key = key;
  }
  return chord;
}

std::string nameOf(const Chord& chord) {
  const char* name = SDL_GetKeyName(chord.key);
  for (const auto& [key, own] : ownKeyNames) name = key == chord.key ? own : name;
  return std::string(chord.control ? "Ctrl+" : "") + (chord.shift ? "Shift+" : "") + name;
}

Chord chordOf(const SDL_Keysym& key) {
  return {meaningOf(key.scancode, key.sym), key.scancode, (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0,
          (key.mod & KMOD_SHIFT) != 0};
}

}  // namespace

std::vector<Chord> Keymap::chordsOf(const Command& command) const {
  const auto chosen = choices_.find(command.id);
  if (chosen == choices_.end()) return command.chords;
  const Chord chord = chordNamed(chosen->second);
  return chord.key == SDLK_UNKNOWN ? std::vector<Chord>() : std::vector{chord};
}

/// Empty if the layout has no such key, or gives it to another command.
std::string Keymap::labelOf(const Chord& chord, const Command& command) const {
  SDL_Scancode place = chord.key == 0 ? chord.place : SDL_GetScancodeFromKey(chord.key);
  if (place == SDL_SCANCODE_UNKNOWN && isLetter(chord.key)) place = placeOnQwerty(chord.key);
  const auto held =
      static_cast<Uint16>((chord.control ? KMOD_LCTRL : 0) | (chord.shift ? KMOD_LSHIFT : 0));
  const SDL_Keycode typed = SDL_GetKeyFromScancode(place);
  const Command* const meant = commandFor(SDL_Keysym{place, typed, held, 0});
  // A dead key has no name.
  const SDL_Keycode named =
      *SDL_GetKeyName(typed) != 0 ? typed : SDL_GetKeyFromName(SDL_GetScancodeName(place));
  if (meant != &command || named == SDLK_UNKNOWN) return {};
  return nameOf({named, place, chord.control, chord.shift});
}

const Command* Keymap::commandFor(const SDL_Keysym& key) const {
  const auto [meaning, place, control, shift, spare] = chordOf(key);
  if ((key.mod & KMOD_LALT) != 0) return nullptr;
  const bool digitRow = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
  // Shift may be needed to type a key at all, so a chord without it matches too, though less well.
  // What a key types beats where it lies, except for the tools on the row of digits; and the
  // player's choice beats both.
  const Command* best = nullptr;
  int bestFit = 0;
  for (const Command& command : commands()) {
    for (const Chord& chord : chordsOf(command)) {
      const bool sameKey = chord.key != 0 ? chord.key == meaning : chord.place == place;
      if (!sameKey || chord.control != control || (chord.shift && !shift)) continue;
      const int fit = 1 + (chord.shift == shift ? 1 : 0) + ((chord.key != 0) != digitRow ? 2 : 0) +
                      (chord.shift == shift && choices_.contains(command.id) ? 4 : 0);
      if (fit > bestFit) best = &command;
      bestFit = std::max(bestFit, fit);
    }
  }
  return best;
}

std::string Keymap::label(const Command& command) const {
  for (const Chord& chord : chordsOf(command)) {
    if (std::string name = labelOf(chord, command); !name.empty()) return name;
  }
  return {};
}

std::string Keymap::allLabels(const Command& command) const {
  std::string labels;
  for (const Chord& chord : chordsOf(command)) {
    const std::string name = labelOf(chord, command);
    if (name.empty() || name == labels || (!labels.empty() && chord.spare)) continue;
    labels += (labels.empty() ? "" : "  or  ") + name;
  }
  return labels;
}

SDL_Keysym asOnQwerty(SDL_Keysym key) {
  key.sym = meaningOf(key.scancode, key.sym);
  if (isLetterKey(key.scancode)) key.scancode = SDL_SCANCODE_UNKNOWN;
  if (isLetter(key.sym)) key.scancode = placeOnQwerty(key.sym);
  return key;
}

const Command* rebind(KeyChoices& choices, const Command& command, const SDL_Keysym& key) {
  const Keymap keymap(choices);
  const Command* const other = keymap.commandFor(key);
  const std::string keysOfOther = other != nullptr ? keymap.allLabels(*other) : "";
  const std::string name = nameOf(chordOf(key));
  for (auto& [id, chosen] : choices) {
    if (nameOf(chordNamed(chosen)) == name) chosen.clear();
  }
  choices[command.id] = name;
  return other != nullptr && other != &command && keymap.allLabels(*other) != keysOfOther ? other
                                                                                          : nullptr;
}

void checkChoices(const KeyChoices& choices, Notices& notices) {
  for (const auto& [id, name] : choices) {
    const auto warn = [&](const std::string& cause) {
      notices.tell("settings.toml: in [keys], " + cause, Notice::Kind::Warning);
    };
    if (std::ranges::count(commands(), id, &Command::id) == 0)
      warn(scree::quoted(id) + " is no command");
    if (!name.empty() && chordNamed(name).key == SDLK_UNKNOWN)
      warn(scree::quoted(name) + " is no key");
  }
}

}  // namespace scree
