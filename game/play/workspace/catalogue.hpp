// The levels that ship with the game, and small pictures of levels.
#pragma once

#include <filesystem>
#include <map>

#include "engine/world/level.hpp"
#include "game/view/canvas.hpp"
#include "game/work/job.hpp"

namespace scree {

struct Chapter {
  std::string title;
  std::vector<std::filesystem::path> puzzles;
  /// Its first puzzle is played with ink.
  bool isDrawn = false;
};

/// A level that is made to have its ending painted.
struct Machine {
  std::string title;
  std::filesystem::path file;
};

struct Card {
  std::string title;
  std::string description;
  /// For a puzzle: its key among the records, and its budget.
  std::string key;
  Budget budget;
  /// Empty if the level could not be read; the description then says why.
  Canvas thumbnail;
  /// "256 × 132, 12 moves".
  std::string extent{};
};

class Catalogue {
 public:
  static constexpr glm::ivec2 thumbnailSize{384, 216};

  explicit Catalogue(const std::filesystem::path& folder);

  const std::vector<std::filesystem::path>& sandboxes() const { return sandboxes_; }
  const std::vector<Chapter>& chapters() const { return chapters_; }
  const std::vector<Machine>& machines() const { return machines_; }
  /// `source` must be a canonical path, as the session has it.
  bool isTheOpening(const std::string& source) const {
    return !source.empty() && source == opening_;
  }
  bool ships(const std::filesystem::path& path) const;
  std::optional<std::filesystem::path> puzzleAfter(const std::filesystem::path& path) const;

  /// Null until it has been made, in the background. Asking starts that.
  std::shared_ptr<const Card> card(const std::filesystem::path& path);
  bool busy() const { return job_.started() && !job_.ready(); }

 private:
  using Version = std::pair<std::filesystem::path, std::filesystem::file_time_type>;

  std::filesystem::path folder_;
  std::vector<std::filesystem::path> sandboxes_;
  std::string opening_;
  std::vector<Chapter> chapters_;
  std::vector<Machine> machines_;
  std::map<Version, std::shared_ptr<const Card>> cards_;
  Version making_;
  Job<Card> job_;
};

}  // namespace scree
