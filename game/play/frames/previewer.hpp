// The forecast for the move being aimed, worked out in the background so that no frame waits.
#pragma once

#include <map>

#include "game/playback/stage/moment.hpp"
#include "game/work/job.hpp"

namespace scree {

class Foresight;
class Playthrough;

class Previewer {
 public:
  /// Call each frame, with the move being aimed if there is one; a paint must be one blast. `idle`
  /// is null while a command is under way.
  void update(Playthrough* idle, const std::optional<Move>& aimed);

  /// All spans are sorted.
  struct Preview {
    std::vector<Span> falling;
    /// Fuel that would be gone.
    std::vector<Span> burning;
    /// The cells that each material would come to.
    std::map<Cell, std::vector<Span>> arriving;
    Count cellsFilled = 0;
  };

  /// Null unless it is that of the move aimed now, in the world as it is now.
  const Preview* preview() const { return wanted_ && wanted_ == answered_ ? &preview_ : nullptr; }
  /// How many grains the tap that was last aimed could give.
  std::optional<Count> roomForATap() const {
    return answered_ && tapsOf(&answered_->move) != nullptr ? std::optional(preview_.cellsFilled)
                                                            : std::nullopt;
  }
  bool busy() const { return wanted_ != answered_ && wanted_; }

 private:
  struct Question {
    Move move;
    Count revision = 0;
    Position position;
    /// Set while the picture is paused in mid-motion.
    std::shared_ptr<const Keyframe> keyframe{};
    bool operator==(const Question&) const = default;
  };

  void collect(double waitSeconds);

  std::optional<Question> wanted_;
  std::optional<Question> asked_;
  std::optional<Question> answered_;
  Preview preview_;
  /// Touched only by the job.
  std::shared_ptr<std::optional<Foresight>> foresight_;
  Job<Preview> job_;
};

}  // namespace scree
