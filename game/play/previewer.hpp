// The forecast for the move being aimed, worked out on another thread so that no frame waits.
#pragma once

#include "engine/session/foresight.hpp"
#include "game/play/game.hpp"

namespace scree {

class Previewer {
 public:
  /// Call each frame, with the move being aimed if there is one.
  void update(Game& game, const std::optional<Move>& aimed);

  struct Preview {
    std::vector<Span> falling;
    /// The cells that minerals and rocks would come to; sorted, as `falling` is.
    std::vector<Span> minerals;
    std::vector<Span> rocks;
  };

  /// Null unless it is that of the move aimed now, in the world as it is now.
  const Preview* preview() const { return wanted_ && wanted_ == answered_ ? &preview_ : nullptr; }
  bool busy() const { return wanted_ != answered_ && wanted_; }

 private:
  struct Question {
    Move move;
    Count revision = 0;
    Position position;
    bool operator==(const Question&) const = default;
  };

  void collect(int waitMilliseconds);

  std::optional<Question> wanted_;
  std::optional<Question> asked_;
  std::optional<Question> answered_;
  Preview preview_;
  /// Touched only by the job.
  std::unique_ptr<Foresight> foresight_;
  Size size_;
  Job<Preview> job_;
};

}  // namespace scree
