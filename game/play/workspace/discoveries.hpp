// Fills in the reaction book from what the player sees, and tells of what is new in it.
#pragma once

#include "game/play/workspace/book_entries.hpp"
#include "game/store/book.hpp"

namespace scree {

class Discoveries {
 public:
  Discoveries(Book book, Notices& notices) : book_(std::move(book)), notices_(notices) {}

  /// `reactions` are places in the table.
  void see(std::span<const std::size_t> reactions, const MaterialTable& materials);
  /// News waits while the player is `occupied`, and for its turn. All that waits is told as one.
  /// The count of those left includes the open level's own.
  void tick(double seconds, bool occupied, const MaterialTable& materials);

  static const std::vector<BookEntry>& builtIn();
  /// Those of a level's table that are not built in.
  const std::vector<BookEntry>& ownOf(const MaterialTable& materials);
  bool found(const BookEntry& entry) const { return book_.has(entry.key); }
  std::ptrdiff_t leftOf(std::span<const BookEntry> entries) const;

 private:
  Book book_;
  Notices& notices_;
  /// The last table that was asked about, and the answer.
  std::shared_ptr<const MaterialTable> table_;
  std::vector<BookEntry> own_;
  /// The first of the finds that have not been told.
  std::string news_;
  int untold_ = 0;
  double quietFor_ = 0;
};

}  // namespace scree
