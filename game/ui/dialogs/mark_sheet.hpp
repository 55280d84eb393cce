// The marks on an ending, with their undo.
#pragma once

#include <algorithm>
#include <utility>

#include "game/media/marks.hpp"

namespace scree {

class MarkSheet {
 public:
  const std::vector<Mark>& marks() const { return marks_; }
  /// Words that have been deleted leave a mark, but no paint.
  bool blank() const {
    return std::ranges::all_of(marks_, [](const Mark& mark) {
      const auto* const words = std::get_if<WordsMark>(&mark);
      return words != nullptr && words->text.empty();
    });
  }
  /// The last mark of that kind, or null.
  template <class Kind>
  const Kind* last() const {
    return lastIn<const Kind>(marks_);
  }

  /// All changes between two calls of endGesture() are undone together.
  std::vector<Mark>& change() {
    if (!std::exchange(inAGesture_, true)) earlier_.push_back(marks_);
    return marks_;
  }
  /// As change(), for the last mark of a kind that there is.
  template <class Kind>
  Kind& changeLast() {
    return *lastIn<Kind>(change());
  }
  bool inAGesture() const { return inAGesture_; }
  void endGesture() { inAGesture_ = false; }

  bool canUndo() const { return !earlier_.empty(); }
  void undo() {
    if (!canUndo()) return;
    marks_ = std::move(earlier_.back());
    earlier_.pop_back();
    endGesture();
  }

  /// Where the marks lie. It is kept while there are any, so they stay put if the heap grows.
  Rect frame = rectAt(1, 1, 0, 0);

 private:
  template <class Kind, class Marks>
  static Kind* lastIn(Marks& marks) {
    for (auto mark = marks.rbegin(); mark != marks.rend(); ++mark) {
      if (Kind* const found = std::get_if<std::remove_const_t<Kind>>(&*mark)) return found;
    }
    return nullptr;
  }

  std::vector<Mark> marks_;
  std::vector<std::vector<Mark>> earlier_;
  bool inAGesture_ = false;
};

}  // namespace scree
