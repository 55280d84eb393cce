// Matching key presses to commands, and naming keys, on any layout and with the player's choices.
#pragma once

#include "game/input/commands.hpp"
#include "game/store/settings.hpp"

namespace scree {

class Notices;

/// A view of `choices`, which must outlive it.
class Keymap {
 public:
  explicit Keymap(const KeyChoices& choices) : choices_(choices) {}

  /// The command that a key press means, if any.
  const Command* commandFor(const SDL_Keysym& key) const;

  /// The keys of a command as this keyboard's layout shows them: "Ctrl+Y", or all of them.
  std::string label(const Command& command) const;
  std::string allLabels(const Command& command) const;

 private:
  std::vector<Chord> chordsOf(const Command& command) const;
  std::string labelOf(const Chord& chord, const Command& command) const;

  const KeyChoices& choices_;
};

/// The key that means the same on QWERTY, which is all that ImGui's shortcuts know.
SDL_Keysym asOnQwerty(SDL_Keysym key);

/// Makes `key` the one key of `command`, and returns the command that it was taken from, if any.
const Command* rebind(KeyChoices& choices, const Command& command, const SDL_Keysym& key);
/// Tells of any choice that names no command, or no key.
void checkChoices(const KeyChoices& choices, Notices& notices);

}  // namespace scree
