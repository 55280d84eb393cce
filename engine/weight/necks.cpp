// A run of rigid cells *stands* if something bears it, or a run under it stands. One that does not
// hangs from the runs over it. A *joint* is where a run lies on one that stands. The joints are
// closed a row at a time from the top, and each part that then rests on one row is weighed.
#include "engine/weight/necks.hpp"

#include <optional>

#include "engine/weight/limits.hpp"

namespace scree::weight {
namespace {

/// The search ends there, and takes what lies beyond to be held.
constexpr std::size_t mostRunsSearched = 4096;

/// The outermost cells that something rests on.
struct Base {
  Point left{Column(maxSide + 1), Height(0)};
  Point right{Column(0), Height(0)};

  bool empty() const { return right.column < left.column; }
  void add(const Rect& row) { add(Base{row.low, row.high}); }
  void add(const Base& other) {
    if (other.left.column < left.column) left = other.left;
    if (other.right.column > right.column) right = other.right;
  }
};

class Necks {
 public:
  Necks(const Grid& grid, Effort& effort) : grid_(grid), effort_(effort), nodes_(usual) {
    runs_.reserve(usual);
    parts_.reserve(usual);
    next_.reserve(usual);
    joints_.reserve(2 * usual);
  }

  std::vector<Snap> find(SpanView disturbed) {
    search(disturbed);
    if (isPlainlyHeld()) return {};
    std::ranges::sort(joints_, {}, &Joint::at);
    for (const Joint& joint : joints_) parts_[joint.upper].stands |= parts_[joint.lower].stands;
    const auto hangs = [&](const Joint& joint) { return !parts_[joint.lower].stands; };
    for (const Joint& joint : joints_) {
      if (hangs(joint)) close(joint);
    }
    std::erase_if(joints_, hangs);
    for (const Joint& joint : joints_) countOpen(joint, 1);
    while (!joints_.empty()) closeTopRow();

    std::vector<Snap> snaps;
    for (std::size_t node = 0; node < parts_.size(); ++node) {
      if (forest_.rootOf(node) != node) continue;
      weigh(parts_[node], parts_[node].ground);
      for (const Overhang& overhang : parts_[node].overhangs) addSnap(overhang, snaps);
    }
    // So far their order is that of equal joints, which one library sorts otherwise than another.
    std::ranges::sort(snaps, {}, [](const Snap& snap) { return snap.cells.front().begin; });
    return snaps;
  }

 private:
  /// As many runs as a chip in a sponge reaches.
  static constexpr std::size_t usual = 128;

  struct Joint {
    /// The first cell of the lower run.
    Index at;
    std::uint32_t upper;
    std::uint32_t lower;
  };
  /// A part as it was when it was weighed: `runs` of them in the list from `first`.
  struct Overhang {
    std::size_t first;
    std::size_t runs;
    Count weight;
    double stress;
    int tips;
    Vec edge;
  };
  /// One run at first; at a root, all that has been joined to it.
  struct Part {
    std::size_t first = 0;
    std::size_t last = 0;
    std::size_t runs = 1;
    bool held = true;
    bool stands = true;
    bool disturbed = false;
    Load load{};
    Base ground{};
    int openJoints = 0;
    /// Those in the row that is being closed.
    int jointsInRow = 0;
    Base neck{};
    std::vector<Overhang> overhangs{};
  };

  std::size_t nodeOf(Span run) {
    const auto [node, isNew] = nodes_.add(run.begin, static_cast<int>(runs_.size()));
    if (isNew) {
      parts_.push_back({runs_.size(), runs_.size()});
      next_.push_back(forest_.add());
      runs_.push_back(run);
    }
    return static_cast<std::size_t>(node);
  }

  void search(SpanView disturbed) {
    for (const Span span : disturbed) {
      forEachRigidRun(grid_, span, [&](Span run) { parts_[nodeOf(run)].disturbed = true; });
      if (runs_.size() > mostRunsSearched) break;
    }
    Count cells = 0;
    // A sponge has no neck, and is known by its loops.
    Forest reached(runs_.size());
    std::size_t loops = 0;
    const auto join = [&](std::size_t node, Span run) {
      const std::size_t known = runs_.size();
      const std::size_t other = nodeOf(run);
      // One that has been searched has made this joint.
      if (other < node && !parts_[other].held) return;
      if (other == known) reached.add();
      if (other > node && reached.rootOf(other) == reached.rootOf(node)) ++loops;
      reached.join(node, other);
      const auto [lower, upper] =
          run.begin < runs_[node].begin ? std::pair(other, node) : std::pair(node, other);
      joints_.push_back({runs_[lower].begin, static_cast<std::uint32_t>(upper),
                         static_cast<std::uint32_t>(lower)});
    };
    for (std::size_t node = 0; node < std::min(runs_.size(), mostRunsSearched) &&
                               cells <= 2 * mostCells && loops <= 3 + node / 8;
         ++node) {
      const Span run = runs_[node];
      effort_.spend(4 + run.length() / 32);
      if (run.length() > longestSide || isHeld(grid_, run)) continue;
      cells += run.length();
      const Span under = run.shifted(-grid_.pitch());
      for (const Span row : {under, run.shifted(grid_.pitch())})
        forEachRigidRun(grid_, row, [&](Span other) { join(node, other); });
      Part& part = parts_[node];
      part.load.add(grid_, run);
      forEachMaterial(grid_, under, [&](Span cellsUnder, Cell material) {
        if (!isOpen(material) && !isRigid(material)) part.ground.add(grid_.rectOf(cellsUnder));
      });
      part.held = false;
      part.stands = !part.ground.empty();
    }
  }

  /// A part is weighed with all that lies on it. So if something held lies on each disturbed run,
  /// nothing snaps. One pass back along the search finds that for most chips in a sponge.
  bool isPlainlyHeld() {
    for (std::size_t left = joints_.size(); left-- > 0;)
      parts_[joints_[left].lower].held |= parts_[joints_[left].upper].held;
    return std::ranges::all_of(parts_,
                               [](const Part& part) { return part.held || !part.disturbed; });
  }

  Part& partOf(std::size_t node) { return parts_[forest_.rootOf(node)]; }

  void countOpen(const Joint& joint, int more) {
    partOf(joint.upper).openJoints += more;
    partOf(joint.lower).openJoints += more;
  }

  void close(const Joint& joint) {
    const std::size_t one = forest_.rootOf(joint.upper);
    const std::size_t other = forest_.rootOf(joint.lower);
    if (one == other) return;
    forest_.join(one, other);
    Part& kept = parts_[std::min(one, other)];
    const Part& gone = parts_[std::max(one, other)];
    next_[std::exchange(kept.last, gone.last)] = gone.first;
    kept.runs += gone.runs;
    kept.held |= gone.held;
    kept.disturbed |= gone.disturbed;
    kept.load.add(gone.load);
    kept.ground.add(gone.ground);
    kept.openJoints += gone.openJoints;
    kept.overhangs.insert(kept.overhangs.end(), gone.overhangs.begin(), gone.overhangs.end());
  }

  void closeTopRow() {
    const auto rowOf = [&](const Joint& joint) { return grid_.heightOf(joint.at); };
    const auto first = std::ranges::lower_bound(joints_, rowOf(joints_.back()), {}, rowOf);
    const std::span<const Joint> row(first, joints_.end());
    for (const Joint& joint : row) {
      const Span upper = runs_[joint.upper].shifted(-grid_.pitch());
      const Span lower = runs_[joint.lower];
      Part& part = partOf(joint.upper);
      part.neck.add(
          grid_.rectOf({std::max(upper.begin, lower.begin), std::min(upper.end, lower.end)}));
      ++part.jointsInRow;
    }
    for (const Joint& joint : row) {
      Part& part = partOf(joint.upper);
      Base base = std::exchange(part.neck, {});
      base.add(part.ground);
      if (std::exchange(part.jointsInRow, 0) == part.openJoints) weigh(part, base);
    }
    for (const Joint& joint : row) {
      countOpen(joint, -1);
      close(joint);
    }
    joints_.erase(first, joints_.end());
  }

  /// An overhang takes the place of those within it if it is more strained, or much heavier.
  static void weigh(Part& part, const Base& base) {
    if (part.held || !part.disturbed || base.empty() || part.load.cells < leastCells) return;
    const Count left = part.load.leverAbout(base.left.column.value);
    const Count right = -part.load.leverAbout(base.right.column.value + 1);
    if (left < 0 && right < 0) return;
    const double width = base.right.column - base.left.column + 1;
    const double stress =
        static_cast<double>(std::max(left, right) + part.load.weight) / (width * width);
    Count within = 0;
    double worst = 0;
    for (const Overhang& overhang : part.overhangs) {
      within += overhang.weight;
      worst = std::max(worst, overhang.stress);
    }
    if (stress <= worst && part.load.weight <= 2 * within) return;
    const int tips = left >= 0 ? -1 : 1;
    const Vec edge = middleOf(tips < 0 ? base.left : base.right) + Vec{0.5 * tips, 0.5};
    part.overhangs.assign(1, {part.first, part.runs, part.load.weight, stress, tips, edge});
  }

  void addSnap(const Overhang& overhang, std::vector<Snap>& snaps) const {
    Spans cells;
    for (std::size_t node = overhang.first; cells.size() < overhang.runs; node = next_[node])
      cells.push_back(runs_[node]);
    sortSpans(cells);
    if (mayTumble(cellsIn(cells), boundsOf(grid_, cells)))
      snaps.push_back({std::move(cells), overhang.tips, overhang.edge});
  }

  const Grid& grid_;
  Effort& effort_;
  IndexMap nodes_;
  Spans runs_;
  std::vector<Part> parts_;
  /// Each part's runs are a list, which stays in one stretch as parts are joined.
  std::vector<std::size_t> next_;
  Forest forest_;
  std::vector<Joint> joints_;
};

}  // namespace

std::vector<Snap> findSnaps(const Grid& grid, SpanView disturbed, Effort& effort) {
  return Necks(grid, effort).find(disturbed);
}

bool Snappable::has(Index cell) {
  if (grid_.materials().pieces() == Pieces::Fall ||
      hanging_.find(skipLeft(grid_.cells(), cell, MaterialClass::Rigid) + 1) >= 0)
    return false;
  const Spans cluster = finder_.find(cell, mostRuns, [&](Span run) {
    bool bears =
        isHeld(grid_, run) && holdsAny(grid_, run.shifted(grid_.pitch()), MaterialClass::Rigid);
    forEachMaterial(grid_, run.shifted(-grid_.pitch()), [&](Span, Cell under) {
      bears = bears || (!isOpen(under) && !isRigid(under));
    });
    return bears;
  });
  effort_.spend(4 * finder_.takeSearched());
  for (const Span run : cluster) hanging_.add(run.begin);
  return cluster.empty();
}

/// Takes all that is joined to the cell from its row up, and then from each row below in turn.
Spans towerAt(const Grid& grid, Index cell, Effort& effort) {
  constexpr std::size_t mostRunsOfATower = 1024;
  IndexMap seen;
  Spans tower;
  Spans under{runAround(grid.cells(), cell, MaterialClass::Rigid)};
  seen.add(under.front().begin);
  for (Count width = maxSide; !under.empty() && cellsIn(under) <= 2 * width + 4;) {
    width = cellsIn(under);
    const Height level = grid.heightOf(under.front().begin);
    std::size_t next = tower.size();
    tower.insert(tower.end(), under.begin(), under.end());
    const auto add = [&](Span run) {
      if (seen.add(run.begin).second)
        (grid.heightOf(run.begin) < level ? under : tower).push_back(run);
    };
    for (under.clear(); next < tower.size(); ++next) {
      const Span run = tower[next];
      if (tower.size() > mostRunsOfATower || run.length() > longestSide || isHeld(grid, run))
        return {};
      forEachRigidRun(grid, run.shifted(grid.pitch()), add);
      forEachRigidRun(grid, run.shifted(-grid.pitch()), add);
      effort.spend(4);
    }
  }
  sortSpans(tower);
  const Rect bounds = boundsOf(grid, tower);
  const Count cells = cellsIn(tower);
  const bool fits = !under.empty() && bounds.height() > bounds.width() && cells >= leastCells &&
                    mayTumble(cells, bounds);
  return fits ? tower : Spans();
}

}  // namespace scree::weight
