// A cell that opens may join hollows, and one that closes may part them.
#include "engine/flow/hollows.hpp"

namespace scree::detail {

void Hollows::open(int row, Index cell, const Runs::Word& now) {
  HollowId own{row, Hollow::none};
  const auto meet = [&](HollowId other) {
    own = own.label == Hollow::none ? other : join(own, other);
  };
  for (const Index side : {cell - 1, cell + 1}) {
    if (runs_.open(side)) meet({row, runs_.labelAt(side)});
  }
  const Index below = cell - grid_.pitch();
  const HollowId child{row - 1, runs_.open(below) ? runs_.labelAt(below) : Hollow::none};
  if (child.label != Hollow::none && tree_[child].parent != Hollow::none)
    meet(tree_.parentOf(child));
  if (own.label == Hollow::none) own = tree_.make(row);

  runs_.write(cell, Runs::bitOf(cell), now);
  if (!runs_.open(cell - 1) || cell == Runs::startOfWord(cell))
    runs_.setLabel(spanAt(cell), own.label);
  widen(own, spanAt(cell));
  tree_.add(own, now.censusAt(cell));
  if (child.label != Hollow::none && tree_[child].parent == Hollow::none)
    tree_.setParent(child, own.label);

  const Index above = cell + grid_.pitch();
  if (row == rowsRead_ || !runs_.open(above)) return;
  if (tree_[own].parent == Hollow::none) return tree_.setParent(own, runs_.labelAt(above));
  join(tree_.parentOf(own), {row + 1, runs_.labelAt(above)});
}

void Hollows::moveRun(Span run, HollowId from, HollowId to) {
  const Census cells = runs_.censusOf(run);
  runs_.setLabel(run, to.label);
  widen(to, run);
  tree_.add(to, cells);
  tree_.add(from, -cells);
}

/// Makes one hollow of two in the same row, and so of their parents. Returns it.
HollowId Hollows::join(HollowId one, HollowId other) {
  std::optional<HollowId> first;
  while (one != other) {
    if (tree_[one].width() < tree_[other].width()) std::swap(one, other);
    first = first.value_or(one);
    highestReshaped_ = std::max(highestReshaped_, one.row);
    const HollowId otherParent = tree_.parentOf(other);
    if (tree_[one].parent == Hollow::none) tree_.setParent(one, otherParent.label);
    forEachRunOf(other, [&](Span run) {
      runs_.forEachRunIn(run.shifted(-grid_.pitch()), [&](Span under) {
        const HollowId child{one.row - 1, runs_.labelAt(under.begin)};
        if (tree_[child].parent == other.label) tree_.setParent(child, one.label);
      });
      moveRun(run, other, one);
    });
    tree_.remove(other);
    effort_.spend(2);
    if (otherParent.label == Hollow::none) break;
    one = tree_.parentOf(one);
    other = otherParent;
  }
  return first.value_or(one);
}

void Hollows::close(int row, Index cell) {
  const HollowId own{row, runs_.labelAt(cell)};
  const Census lost = runs_.wordOf(cell).censusAt(cell);
  runs_.write(cell, Runs::bitOf(cell), {});
  if (runs_.open(cell + 1)) runs_.setLabel(spanAt(cell + 1), own.label);
  tree_.add(own, -lost);

  // Neighbours that still meet round a corner need no search.
  const Index below = cell - grid_.pitch();
  const Index above = cell + grid_.pitch();
  bool cutsOffAbove = row < rowsRead_ && runs_.open(above);
  members_.clear();
  if (runs_.open(below)) members_.push_back({.child = runs_.labelAt(below)});
  for (const int side : {-1, 1}) {
    if (!runs_.open(cell + side)) continue;
    if (!runs_.open(below) || !runs_.open(below + side)) members_.push_back({cell + side});
    cutsOffAbove = cutsOffAbove && !runs_.open(above + side);
  }
  if (members_.empty()) return tree_.remove(own);
  if (members_.size() == 1 && !cutsOffAbove && tree_[own].cells() > 0) return;
  regroup(row);
  if (cutsOffAbove) members_.push_back({above});
  while (members_.size() > 1) regroup(++row);
}

inline HollowId Hollows::ownerOf(int row, Member member) const {
  return {row, member.cellOfRun != nowhere ? runs_.labelAt(member.cellOfRun)
                                           : tree_[{row - 1, member.child}].parent};
}

/// `members_` were all in one hollow of `row`, and each of the parts that it may have fallen into
/// holds one. This gives each part a hollow, and leaves those in `members_` for the row above.
void Hollows::regroup(int row) {
  for (auto one = members_.begin(); one != members_.end(); ++one) {
    for (auto other = members_.begin(); other != one; ++other) {
      if (ownerOf(row, *one) == ownerOf(row, *other)) partIfApart(row, *other, *one);
    }
  }
  auto kept = members_.begin();
  for (const Member member : members_) {
    const HollowId owner = ownerOf(row, member);
    if (tree_[owner].cells() == 0) {
      tree_.setParent({row - 1, member.child}, Hollow::none);
      tree_.remove(owner);
    } else if (tree_[owner].parent != Hollow::none &&
               std::ranges::find(members_.begin(), kept, owner.label, &Member::child) == kept) {
      *kept++ = {.child = owner.label};
    }
  }
  members_.erase(kept, members_.end());
}

/// Returns whether the other search has reached the member already.
inline bool Hollows::reach(Search& search, Member member) {
  const Span run = member.cellOfRun != nowhere ? runs_.runAround(member.cellOfRun) : Span{};
  Count& mark = member.cellOfRun != nowhere
                    ? runMarks_[static_cast<std::size_t>(grid_.pointOf(run.begin).column.value)]
                    : childMarks_[member.child];
  if (mark >= searches_[0].mark) return mark != search.mark;
  mark = search.mark;
  member.cellOfRun != nowhere ? search.runs.push_back(run)
                              : search.children.push_back(member.child);
  return false;
}

/// Less than 0 if the search has reached all that it can.
inline int Hollows::costOfNextStep(int row, const Search& search) const {
  constexpr int forAnyStep = 8;
  if (search.runsDone < search.runs.size())
    return forAnyStep + search.runs[search.runsDone].length();
  if (search.childrenDone == search.children.size()) return -1;
  return forAnyStep + tree_[{row - 1, search.children[search.childrenDone]}].width();
}

/// Returns whether it has met the other search.
bool Hollows::advance(int row, Search& search) {
  bool met = false;
  search.cost += costOfNextStep(row, search);
  effort_.spend(1);
  if (search.runsDone < search.runs.size()) {
    runs_.forEachRunIn(search.runs[search.runsDone++].shifted(-grid_.pitch()), [&](Span under) {
      met = met || reach(search, {.child = runs_.labelAt(under.begin)});
    });
    return met;
  }
  forEachRunOf({row - 1, search.children[search.childrenDone++]}, [&](Span top) {
    runs_.forEachRunIn(top.shifted(grid_.pitch()),
                       [&](Span over) { met = met || reach(search, {over.begin}); });
  });
  return met;
}

/// Searches from both members, at equal cost. If one runs out before they meet, it has found the
/// smaller part, which gets a hollow of its own.
void Hollows::partIfApart(int row, Member one, Member other) {
  for (Search& search : searches_) {
    search.runs.clear();
    search.children.clear();
    search.runsDone = search.childrenDone = 0;
    search.cost = 0;
    search.mark = ++marks_;
  }
  reach(searches_[0], one);
  const Search* part = nullptr;
  for (bool met = reach(searches_[1], other); part == nullptr;) {
    if (met) return;
    const int first = costOfNextStep(row, searches_[0]);
    const int second = costOfNextStep(row, searches_[1]);
    if (first < 0 || second < 0) {
      part = &searches_[first < 0 ? 0 : 1];
    } else {
      met =
          advance(row, searches_[searches_[0].cost + first <= searches_[1].cost + second ? 0 : 1]);
    }
  }
  const HollowId whole = ownerOf(row, one);
  const HollowId parted = tree_.make(row);
  tree_.setParent(parted, tree_[whole].parent);
  for (const Span run : part->runs) moveRun(run, whole, parted);
  for (const Label child : part->children) tree_.setParent({row - 1, child}, parted.label);
  highestReshaped_ = std::max(highestReshaped_, row);
  effort_.spend(2);
}

}  // namespace scree::detail
