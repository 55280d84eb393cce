// One liquid's own copy of the world, at three bits a cell, with a label on each run.
//
// It changes only when it is told to, so comparing it with the grid shows what has happened since.
#pragma once

#include "engine/flow/liquid_view.hpp"

namespace scree::detail {

/// The part of `span` that comes after `at`, going towards `side`.
constexpr Span partAfter(Index at, Span span, Side side) {
  return side == Side::Right ? Span{at + 1, span.end} : Span{span.begin, at};
}

/// How many open cells are free, hold the liquid, and lie on a drain.
struct Census {
  int free = 0;
  int wet = 0;
  int onDrain = 0;

  bool operator==(const Census&) const = default;
  Census operator-() const { return {-free, -wet, -onDrain}; }
  Census operator+(const Census& more) const {
    return {free + more.free, wet + more.wet, onDrain + more.onDrain};
  }
};

class Runs {
 public:
  using Bits = std::uint64_t;
  using Label = std::uint16_t;
  static constexpr Index wordSize = 64;

  /// The cells from an index that is a multiple of `wordSize`, the first in the lowest bit.
  struct Word {
    Bits open = 0;
    Bits free = 0;
    Bits onDrain = 0;

    Census censusOf(Bits cells) const {
      return {countOf(free & cells), countOf(open & ~free & cells), countOf(onDrain & cells)};
    }
    Census censusAt(Index at) const {
      const auto has = [at](Bits cells) { return int{(cells & bitOf(at)) != 0}; };
      return {has(free), has(open & ~free), has(onDrain)};
    }
  };
  // The kinds of cell that first() can look for.
  static constexpr auto opens = [](const Word& word) { return word.open; };
  static constexpr auto closed = [](const Word& word) { return ~word.open; };
  static constexpr auto frees = [](const Word& word) { return word.free; };
  static constexpr auto wets = [](const Word& word) { return word.open & ~word.free; };
  static constexpr auto notWet = [](const Word& word) { return ~word.open | word.free; };
  static constexpr auto onDrains = [](const Word& word) { return word.onDrain; };

  Runs(const Grid& grid, const LiquidView& view)
      : grid_(grid),
        view_(view),
        words_(static_cast<std::size_t>(grid.indexCount() / wordSize) + 1, Use::Dense),
        labels_(static_cast<std::size_t>(grid.indexCount() / 2) + 1, Use::Sparse) {}

  static constexpr Bits bitOf(Index at) { return Bits{1} << (at & (wordSize - 1)); }
  static constexpr Index startOfWord(Index at) { return at & -wordSize; }
  /// For a span that lies in one word, and is not empty.
  static constexpr Bits bitsIn(Span span) { return (bitOf(span.end - 1) << 1) - bitOf(span.begin); }
  /// Calls `use(Span)` with the part of `span` in each word.
  template <class Use>
  static void forEachWordIn(Span span, Use use) {
    for (; span.begin < span.end; span.begin = startOfWord(span.begin) + wordSize)
      use(Span{span.begin, std::min(span.end, startOfWord(span.begin) + wordSize)});
  }

  const Word& wordOf(Index at) const { return words_[at >> wordBits].cells; }
  bool open(Index at) const { return (wordOf(at).open & bitOf(at)) != 0; }

  bool free(Index at) const { return (wordOf(at).free & bitOf(at)) != 0; }

  /// What the grid now holds in a span that lies in one word.
  Word read(Span span) const;
  /// The same, for one cell.
  [[gnu::always_inline]] Word read(Index at) const {
    if (!view_.open(at)) return {};
    const Bits bit = bitOf(at);
    return {bit, view_.free(at) ? bit : 0, view_.drains(at) ? bit : 0};
  }
  /// Takes on `cells` of `from`, in the word of `at`.
  void write(Index at, Bits cells, const Word& from) {
    Word& word = words_[at >> wordBits].cells;
    word.open ^= (word.open ^ from.open) & cells;
    word.free ^= (word.free ^ from.free) & cells;
    word.onDrain ^= (word.onDrain ^ from.onDrain) & cells;
  }

  /// Returns how many more cells are now free.
  int setFree(Index at, bool isFree) {
    Bits& free = words_[at >> wordBits].cells.free;
    const bool was = (free & bitOf(at)) != 0;
    free = isFree ? free | bitOf(at) : free & ~bitOf(at);
    return int{isFree} - int{was};
  }

  /// The first cell of that kind in `span`, going towards `side`; or nowhere.
  template <class Kind>
  [[gnu::always_inline]] Index first(Kind kind, Span span, Side side = Side::Right) const {
    if (span.begin >= span.end) return nowhere;
    if (side == Side::Right) {
      Index start = startOfWord(span.begin);
      Bits found = kind(wordOf(start)) & ~(bitOf(span.begin) - 1);
      while (found == 0 && (start += wordSize) < span.end) found = kind(wordOf(start));
      start += std::countr_zero(found);
      return start < span.end ? start : nowhere;
    }
    Index start = startOfWord(span.end - 1);
    Bits found = kind(wordOf(start)) & ((bitOf(span.end - 1) << 1) - 1);
    while (found == 0 && start > span.begin) found = kind(wordOf(start -= wordSize));
    start += wordSize - 1 - std::countl_zero(found);
    return start >= span.begin ? start : nowhere;
  }
  /// The nearest cell of that kind from `at` towards `side`. The outside must be of the kind.
  template <class Kind>
  Index nearest(Kind kind, Index at, Side side) const {
    return first(kind, side == Side::Right ? Span{at, at + grid_.pitch()} : Span{1, at + 1}, side);
  }
  Span runAround(Index at) const {
    return {nearest(closed, at, Side::Left) + 1, nearest(closed, at, Side::Right)};
  }
  /// Calls `use(Span)` with each run that has a cell in `span`, cut to that.
  template <class Use>
  void forEachRunIn(Span span, Use use) const {
    for (Index at = nowhere; (at = first(opens, span)) != nowhere;) {
      const Index end = first(closed, {at, span.end});
      span.begin = end == nowhere ? span.end : end;
      use(Span{at, span.begin});
    }
  }
  Census censusOf(Span span) const {
    Census total;
    forEachWordIn(span,
                  [&](Span part) { total = total + wordOf(part.begin).censusOf(bitsIn(part)); });
    return total;
  }

  /// A run's label is kept at its first cell in each word, so that finding it needs no scan.
  Label labelAt(Index at) const {
    const Bits before = closed(wordOf(at)) & (bitOf(at) - 1);
    const Index start = startOfWord(at) + wordSize - std::countl_zero(before);
    return opensAWord(start) ? words_[at >> wordBits].firstLabel : labels_[start >> 1];
  }
  void setLabel(Span run, Label label) {
    forEachWordIn(run, [&](Span part) {
      (opensAWord(part.begin) ? words_[part.begin >> wordBits].firstLabel
                              : labels_[part.begin >> 1]) = label;
    });
  }

  std::size_t bytes() const {
    return words_.size() * sizeof(LabelledWord) + labels_.size() * sizeof(Label);
  }

 private:
  static constexpr int wordBits = 6;
  struct LabelledWord {
    Word cells;
    /// In open water no other label is needed, so most of `labels_` is never touched.
    Label firstLabel;
  };

  /// Mostly there are none or all, and the portable count is a call.
  static int countOf(Bits bits) {
    return bits == 0 ? 0 : ~bits == 0 ? wordSize : std::popcount(bits);
  }
  static bool opensAWord(Index at) { return at - startOfWord(at) < 2; }

  const Grid& grid_;
  LiquidView view_;
  ZeroedBuffer<LabelledWord> words_;
  /// One for every two cells, since no two runs begin side by side.
  ZeroedBuffer<Label> labels_;
};

}  // namespace scree::detail
