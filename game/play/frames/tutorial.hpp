// The prompts of the opening level, one at a time: cut, skip, and go back.
#pragma once

#include "game/play/worker/world_state.hpp"

namespace scree {

class Tutorial {
 public:
  enum class Prompt : std::uint8_t { None, Cut, Skip, Rewind, PlayOn };

  /// `teaches` says whether the opening level is the one that is open.
  void follow(const WorldState& state, const Stage& stage, bool teaches, double seconds);

  Prompt prompt() const { return prompt_; }
  /// For Prompt::Cut: the cells that a stick from the left should hit.
  const Rect& thread() const { return thread_; }

 private:
  Prompt prompt_ = Prompt::None;
  Rect thread_;
  Count work_ = -1;
  bool ended_ = false;
  Count movesAtTheEnd_ = 0;
  bool rewound_ = false;
  double flowingFor_ = 0;
  double sinceRewound_ = 0;
};

}  // namespace scree
