// What a table of materials must be like for the rules to play it, and to come to an end.
#pragma once

#include "engine/world/error.hpp"
#include "engine/world/material.hpp"

namespace scree {

/// One way in which materials turn into others: a reaction, a fire, or something that shatters.
struct Conversion {
  /// As a file writes a reaction, or else in words.
  std::string text;
  /// The names of what there is less of afterwards, and of what there is more of.
  std::vector<std::string> uses;
  std::vector<std::string> makes;
};

/// A table that the rules cannot play, with the place of the fault.
class MaterialError : public InputError {
 public:
  struct Place {
    /// The name of a material, and the key of its row in a file; or else the number of a reaction.
    std::string material{};
    std::string_view key{};
    std::optional<std::size_t> reaction{};
  };

  MaterialError(const std::string& cause, Place place, std::vector<Conversion> loop = {})
      : InputError(cause), details_(std::make_shared<Details>(std::move(place), std::move(loop))) {}

  const Place& place() const { return details_->first; }
  /// What could feed each other for ever, if that is the fault. Each makes what the next uses, as
  /// far as one round allows.
  const std::vector<Conversion>& loop() const { return details_->second; }

 private:
  /// Shared, so that copying the error cannot throw.
  using Details = std::pair<Place, std::vector<Conversion>>;
  std::shared_ptr<const Details> details_;
};

/// No cell may be the cause of more reactions than this, one after another.
inline constexpr int maxReactionsOfACell = 1000;

/// As a line of a file's `reactions`.
std::string formatReaction(const Reaction& reaction, const MaterialTable& materials);

namespace detail {

/// By MaterialClass, as files and messages name them.
inline constexpr std::array<std::string_view, 4> classNames{"liquid", "fixed", "rigid", "grain"};

void checkRows(std::span<const Material> rows, std::span<const Reaction> reactions);
void checkThatReactionsEnd(const MaterialTable& table);

}  // namespace detail
}  // namespace scree
