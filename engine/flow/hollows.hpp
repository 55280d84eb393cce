// The hollows of the world for one liquid, kept true as its cells change.
//
// A cell that fills or empties changes one count. One that opens or closes may join or part
// hollows, in its own row and then in those above, but only up to where they met anyway. So the
// cost of a change does not depend on how much lies over it. Rows are read when they are first
// asked about, from the bottom up, and are read again after more changes than that would cost.
#pragma once

#include "engine/flow/hollow_tree.hpp"

namespace scree::detail {

class Hollows {
 public:
  Hollows(const Grid& grid, const LiquidView& view, Effort& effort);

  /// The hollow that has an open cell in its top row.
  HollowId at(Index cell) {
    readUpTo(cell);
    return {grid_.heightOf(cell).value, runs_.labelAt(cell)};
  }
  bool hasRead(Index cell) const { return cell < (rowsRead_ + 1) * grid_.pitch(); }
  void readUpTo(Index cell) {
    while (!hasRead(cell)) [[unlikely]] readRow(++rowsRead_);
  }
  /// True for the rows that have been read.
  const Runs& runs() const { return runs_; }
  const HollowTree& tree() const { return tree_; }
  /// The nearest hollow above `id` that it is part of, and that has a free cell in its top row.
  /// With none, it is the highest.
  HollowId nextWithFreeCell(HollowId id);
  /// If all the room of the hollow is one free cell in a lower row, this mostly finds it.
  Index onlyRoomOf(HollowId id) const;
  /// A part of its top row that holds all its cells there.
  Span reachOf(HollowId id) const {
    return Span{tree_[id].left, tree_[id].right}.shifted(id.row * grid_.pitch());
  }
  /// Calls `use(Span)` with each run of its top row, from the left.
  template <class Use>
  void forEachRunOf(HollowId id, Use use);

  /// Takes in what the grid now holds in a span of one row. Every change must come here or to
  /// forgetFrom() before the next question, and so must the cells on a drain that comes or goes.
  /// Returns the highest row in which hollows have joined, parted or gained room; at least its own.
  Height update(Span span) {
    const int row = grid_.heightOf(span.begin).value;
    if (row <= rowsRead_) return updateReadRow(row, span);
    if (row > highestWet_ && findRight(grid_.cells(), span, liquid_) < span.end) highestWet_ = row;
    return Height(row);
  }
  /// A quicker update(), for a cell that was free and now holds the liquid, or the reverse.
  Height updateFilling(Index cell) {
    const int row = grid_.heightOf(cell).value;
    if (row > rowsRead_) return update(spanAt(cell));
    const int freed = runs_.setFree(cell, grid_[cell] != liquid_);
    tree_.add({row, runs_.labelAt(cell)}, {.free = freed, .wet = -freed});
    tree_.growTrunk();
    return Height(std::max(row, tree_.takeHighestGain()));
  }
  void forgetFrom(Height lowest);
  /// Questions follow, so the changes up to here have been worth their cost.
  void noteUse() { reshaping_ = {}; }

  void findLoose(std::vector<HollowId>& single, std::vector<HollowTree::Stem>& stems);

  std::size_t bytes() const;

 private:
  using Label = Runs::Label;
  /// A hollow is held together by the runs of its top row and its children, which touch by turns.
  struct Member {
    /// Nowhere for a child.
    Index cellOfRun = nowhere;
    Label child = Hollow::none;
  };
  /// A search for all the members that are joined to one.
  struct Search {
    std::vector<Span> runs;
    std::vector<Label> children;
    std::size_t runsDone = 0;
    std::size_t childrenDone = 0;
    /// About how many cells it has passed.
    int cost = 0;
    Count mark = 0;
  };

  void readRow(int row);
  Height updateReadRow(int row, Span span);
  void updateCell(int row, Index cell);
  void reshape(int row, Index cell, const Runs::Word& now);
  void updateWord(int row, Span span);
  void widen(HollowId id, Span cells);

  void open(int row, Index cell, const Runs::Word& now);
  void close(int row, Index cell);
  HollowId join(HollowId one, HollowId other);
  void moveRun(Span run, HollowId from, HollowId to);
  HollowId ownerOf(int row, Member member) const;
  void regroup(int row);
  void partIfApart(int row, Member one, Member other);
  bool reach(Search& search, Member member);
  bool advance(int row, Search& search);
  int costOfNextStep(int row, const Search& search) const;

  const Grid& grid_;
  Cell liquid_;
  Effort& effort_;
  Runs runs_;
  HollowTree tree_;
  int rowsRead_ = 0;
  /// No row that is above this one, and has not been read, holds the liquid.
  int highestWet_;
  /// By row: what it cost to read all the rows up to it.
  std::vector<Count> costUpTo_;
  /// The cells that have opened or closed since noteUse(): their cost, and their lowest row.
  struct {
    Count cost = 0;
    int lowest = maxSide;
  } reshaping_;
  int highestReshaped_ = 0;
  /// The last few cells that update() has found to be free.
  std::array<Index, 4> lastFreed_{};
  std::size_t timesFreed_ = 0;

  std::vector<Member> members_;
  std::array<Search, 2> searches_;
  /// Which search has reached each run, by its first column, and each child.
  std::vector<Count> runMarks_;
  std::vector<Count> childMarks_;
  Count marks_ = 0;
  /// For readRow(): the row's runs, and for each an earlier one that it is joined to, or itself.
  std::vector<Span> rowRuns_;
  std::vector<Label> leaders_;
};

template <class Use>
void Hollows::forEachRunOf(HollowId id, Use use) {
  Span rest = reachOf(id);
  Span found{rest.end, rest.begin};
  Count runs = 0;
  for (int due = tree_[id].cells(); due > 0; ++runs) {
    const Index first = runs_.first(Runs::opens, rest);
    const Span run{first, rest.begin = runs_.nearest(Runs::closed, first, Side::Right)};
    if (runs_.labelAt(first) != id.label) continue;
    due -= run.length();
    found = {std::min(found.begin, run.begin), run.end};
    use(run);
  }
  effort_.spend(runs / 2 + std::max(found.length(), 0) / 512);
  tree_.at(id).left = Hollow::none;
  tree_.at(id).right = 0;
  if (found.length() > 0) widen(id, found);
}

inline void Hollows::widen(HollowId id, Span cells) {
  const Span columns = cells.shifted(-id.row * grid_.pitch());
  Hollow& hollow = tree_.at(id);
  hollow.left = std::min(hollow.left, static_cast<std::uint16_t>(columns.begin));
  hollow.right = std::max(hollow.right, static_cast<std::uint16_t>(columns.end));
}

}  // namespace scree::detail
