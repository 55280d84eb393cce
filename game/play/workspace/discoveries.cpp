#include "game/play/workspace/discoveries.hpp"

#include <fmt/core.h>

#include <utility>

namespace scree {

void Discoveries::see(std::span<const std::size_t> reactions, const MaterialTable& materials) {
  for (const std::size_t place : reactions) {
    if (place >= materials.reactions().size()) continue;
    const Reaction& reaction = materials.reactions()[place];
    if (!book_.add(bookKeyOf(reaction, materials))) continue;
    if (untold_++ == 0) news_ = bookEntryOf(reaction, materials).line();
  }
}

void Discoveries::tick(double seconds, bool occupied, const MaterialTable& materials) {
  constexpr double secondsBetweenNotices = 8;
  quietFor_ = std::max(0.0, quietFor_ - seconds);
  // News would replace the news before it, which the player may be reading.
  if (untold_ == 0 || occupied || quietFor_ > 0 ||
      !std::ranges::all_of(notices_.list(), &Notice::lasts))
    return;
  const int others = std::exchange(untold_, 0) - 1;
  const std::ptrdiff_t left = leftOf(builtIn()) + leftOf(ownOf(materials));
  notices_.tell(fmt::format("New in the book: {}{}. {}", news_,
                            others > 0 ? fmt::format(", and {} more", others) : "",
                            left > 0 ? fmt::format("{} left", left) : "That is all of them"));
  quietFor_ = secondsBetweenNotices;
}

const std::vector<BookEntry>& Discoveries::builtIn() {
  static const std::vector<BookEntry> entries = bookEntriesOf(builtInMaterials());
  return entries;
}

const std::vector<BookEntry>& Discoveries::ownOf(const MaterialTable& materials) {
  if (table_.get() == &materials) return own_;
  own_ = bookEntriesOf(materials);
  std::erase_if(own_, [](const BookEntry& entry) {
    return std::ranges::count(builtIn(), entry.key, &BookEntry::key) > 0;
  });
  table_ = materials.shared();
  return own_;
}

std::ptrdiff_t Discoveries::leftOf(std::span<const BookEntry> entries) const {
  return std::ranges::count_if(entries, [&](const BookEntry& entry) { return !found(entry); });
}

}  // namespace scree
