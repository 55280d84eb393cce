// Reading rows, and taking in changes.
#include "engine/flow/hollows.hpp"

#include <numeric>

namespace scree::detail {

Hollows::Hollows(const Grid& grid, const LiquidView& view, Effort& effort)
    : grid_(grid),
      liquid_(view.liquid()),
      effort_(effort),
      runs_(grid, view),
      tree_(grid.height()),
      highestWet_(grid.height()),
      costUpTo_(static_cast<std::size_t>(grid.height()) + 1),
      runMarks_(static_cast<std::size_t>(grid.width()) + 1),
      childMarks_(runMarks_.size()) {}

/// Runs that stand on one hollow are joined, as in a union-find structure over the row.
void Hollows::readRow(int row) {
  const Span cells = grid_.rowOf(grid_.bounds(), Height(row));
  Runs::forEachWordIn(
      cells, [&](Span part) { runs_.write(part.begin, Runs::bitsIn(part), runs_.read(part)); });
  rowRuns_.clear();
  runs_.forEachRunIn(cells, [&](Span run) { rowRuns_.push_back(run); });
  const auto runs = static_cast<Label>(rowRuns_.size());
  leaders_.resize(runs);
  std::iota(leaders_.begin(), leaders_.end(), Label{0});
  const auto leaderOf = [&](Label run) {
    while (leaders_[run] != run) run = leaders_[run] = leaders_[leaders_[run]];
    return run;
  };
  // A child's mark is that of the first run found on it.
  const Count firstMark = marks_ + 1;
  for (Label run = 0; run < runs; ++run) {
    ++marks_;
    runs_.forEachRunIn(rowRuns_[run].shifted(-grid_.pitch()), [&](Span under) {
      Count& mark = childMarks_[runs_.labelAt(under.begin)];
      if (mark < firstMark) mark = marks_;
      const Label one = leaderOf(run);
      const Label other = leaderOf(static_cast<Label>(mark - firstMark));
      leaders_[std::max(one, other)] = std::min(one, other);
    });
  }
  // From here on, `leaders_` holds the label of each run's hollow.
  for (Label run = 0; run < runs; ++run) {
    leaders_[run] = leaders_[run] == run ? tree_.make(row).label : leaders_[leaders_[run]];
    const HollowId id{row, leaders_[run]};
    runs_.setLabel(rowRuns_[run], id.label);
    widen(id, rowRuns_[run]);
    tree_.add(id, runs_.censusOf(rowRuns_[run]));
  }
  for (Label child = 0; child < tree_.countIn(row - 1); ++child) {
    if (const Count run = childMarks_[child] - firstMark; run >= 0)
      tree_.setParent({row - 1, child}, leaders_[static_cast<std::size_t>(run)]);
  }
  const Count cost = 1 + cells.length() / 128 + runs;
  costUpTo_[static_cast<std::size_t>(row)] = costUpTo_[static_cast<std::size_t>(row - 1)] + cost;
  effort_.spend(2 * cost);
}

void Hollows::forgetFrom(Height lowest) {
  if (lowest.value <= rowsRead_) tree_.removeRows(lowest.value, rowsRead_);
  highestWet_ = grid_.height();
  rowsRead_ = std::min(rowsRead_, lowest.value - 1);
  reshaping_ = {};
}

Height Hollows::updateReadRow(int row, Span span) {
  highestReshaped_ = row;
  if (span.length() == 1) {
    updateCell(row, span.begin);
  } else {
    Runs::forEachWordIn(span, [&](Span part) { updateWord(row, part); });
  }
  tree_.growTrunk();
  return Height(std::max(highestReshaped_, tree_.takeHighestGain()));
}

inline void Hollows::updateCell(int row, Index cell) {
  const Runs::Word now = runs_.read(cell);
  if (now.free != 0 && !runs_.free(cell)) lastFreed_[timesFreed_++ % lastFreed_.size()] = cell;
  if (runs_.open(cell) != (now.open != 0)) return reshape(row, cell, now);
  const Census gained = now.censusAt(cell) + -runs_.wordOf(cell).censusAt(cell);
  if (gained == Census{}) return;
  runs_.write(cell, Runs::bitOf(cell), now);
  tree_.add({row, runs_.labelAt(cell)}, gained);
}

void Hollows::updateWord(int row, Span span) {
  if (row > rowsRead_) return;
  const Runs::Word now = runs_.read(span);
  const Runs::Word was = runs_.wordOf(span.begin);
  const Index start = Runs::startOfWord(span.begin);
  const Runs::Bits kept = was.open & now.open;
  for (Runs::Bits changed = ((was.free ^ now.free) | (was.onDrain ^ now.onDrain)) & kept;
       changed != 0;) {
    // Adding its lowest cell carries through a stretch of open cells, and so picks that out.
    const Runs::Bits stretch = kept & ~(kept + (changed & -changed));
    const HollowId id{row, runs_.labelAt(start + std::countr_zero(changed))};
    runs_.write(start, stretch, now);
    tree_.add(id, now.censusOf(stretch) + -was.censusOf(stretch));
    changed &= ~stretch;
  }
  for (Runs::Bits changed = (was.open ^ now.open) & Runs::bitsIn(span);
       changed != 0 && row <= rowsRead_; changed &= changed - 1)
    reshape(row, start + std::countr_zero(changed), now);
}

void Hollows::reshape(int row, Index cell, const Runs::Word& now) {
  const Count before = effort_.total();
  runs_.open(cell) ? close(row, cell) : open(row, cell, now);
  effort_.spend(2);
  reshaping_.cost += effort_.total() - before;
  reshaping_.lowest = std::min(reshaping_.lowest, row);
  const Count rereading = costUpTo_[static_cast<std::size_t>(rowsRead_)] -
                          costUpTo_[static_cast<std::size_t>(reshaping_.lowest - 1)];
  if (constexpr Count least = 64; reshaping_.cost <= least + rereading) return;
  const int highestWet = std::max(highestWet_, rowsRead_);
  forgetFrom(Height(reshaping_.lowest));
  highestWet_ = highestWet;
  highestReshaped_ = maxSide;
}

Index Hollows::onlyRoomOf(HollowId id) const {
  for (const Index cell : lastFreed_) {
    const int row = grid_.heightOf(cell).value;
    if (row < id.row && runs_.free(cell) && tree_.isOnlyRoomOf({row, runs_.labelAt(cell)}, id))
      return cell;
  }
  return nowhere;
}

HollowId Hollows::nextWithFreeCell(HollowId id) {
  while (true) {
    const HollowId next = tree_.climb(id);
    if (next != id && tree_[next].free > 0) return next;
    if (id = next; id.row < rowsRead_ || id.row == grid_.height()) return id;
    readRow(++rowsRead_);
  }
}

void Hollows::findLoose(std::vector<HollowId>& single, std::vector<HollowTree::Stem>& stems) {
  for (; highestWet_ > rowsRead_; --highestWet_) {
    const Span row = grid_.rowOf(grid_.bounds(), Height(highestWet_));
    effort_.spend(1 + row.length() / 512);
    if (findRight(grid_.cells(), row, liquid_) < row.end) break;
  }
  readUpTo(highestWet_ * grid_.pitch());
  tree_.findLoose(single, stems);
}

std::size_t Hollows::bytes() const {
  std::size_t total = runs_.bytes() + tree_.bytes() +
                      roomFor(costUpTo_, runMarks_, childMarks_, rowRuns_, leaders_);
  for (const Search& search : searches_) total += roomFor(search.runs, search.children);
  return total;
}

}  // namespace scree::detail
