// The chosen tool and its settings. It turns presses and drags over the world into moves.
#pragma once

#include <map>

#include "game/play/tools/pen.hpp"
#include "game/play/tools/selection.hpp"
#include "game/play/tools/tools.hpp"
#include "game/playback/edits/coverage.hpp"

namespace scree {

struct Brush;

enum class BrushForm : std::uint8_t { Free, Rectangle, Flood, Line, Ring, Disc };
inline constexpr int brushForms = 6;

/// In the order of `Stick::Kind`.
enum class StickKind : std::uint8_t { Plain, Torch, Bomb, Heavy };
inline constexpr int stickKinds = std::variant_size_v<Stick::Kind>;

/// The right button, or Shift, does the other thing: the far side, erasing, or a straight line.
struct Modifiers {
  bool secondary = false;
  bool shift = false;
};

/// What a puzzle that is being made starts with.
Budget firstBudget(bool withInk, Size world);

class Toolbox {
 public:
  Toolbox(Game& game, Notices& notices)
      : selection(game, notices), pen(game, notices), game_(game), notices_(notices) {
    takeMaterials(game.state().materials());
  }

  Selection selection;
  Pen pen;
  BrushForm form = BrushForm::Free;
  /// Brushes paint only into empty cells.
  bool behind = false;
  Walls walls = Walls::Spared;
  StickKind stickKind = StickKind::Plain;
  int bombRadius = 12;
  int biteSize = 8;
  int brushSize = 5;
  int pourWidth = 1;
  /// Rocks a second.
  int pourRate = 300;
  /// What a new tap will give in all. At the limit, it never runs out.
  int tapCount = maxCount;
  /// The goal that the goal tool adds cells to.
  std::size_t goal = 0;
  /// The cursor is over the world, and not over a panel.
  bool aiming = false;
  /// The tool is put aside, and the cursor only points at grains. Choosing a tool ends that.
  bool tracing = false;
  /// The arrows have taken the cursor over, until the mouse moves.
  bool keyboardCursor = false;

  /// Those of the open level.
  std::span<const Tool> tools() const { return tools_; }
  const MaterialTable& materials() const { return *materials_; }
  const Looks& looks() const { return looksOf(*materials_); }
  const Tool& tool() const { return *tool_; }
  bool holds(ToolKind kind) const { return tool_->kind == kind; }
  /// Whether it has any use in the puzzle or the mode that is open.
  bool offers(const Tool& tool) const;
  bool offers(StickKind kind) const;
  /// Takes up the open level's tool that is like `wanted`, if it has one.
  void choose(const Tool& wanted);
  /// Takes up the brush of a material, now or with the next change of table.
  void chooseOnceThere(std::string material);
  /// Chooses the tool that makes `move`, which is an action of the puzzle.
  void chooseFor(const Move& move);
  /// Takes up the next kind of stick that there is, or the next brush.
  void nextStick();
  void nextMaterial(int steps);
  /// Whether the tool in hand is a bomb, thrown or put at the cursor.
  bool holdsABomb() const {
    return holds(ToolKind::Blast) || (holds(ToolKind::Stick) && stickKind == StickKind::Bomb);
  }
  /// What pours and taps give.
  Cell poured() const { return attempt() != nullptr ? attempt()->budget.material : poured_; }
  void setPoured(Cell material) { poured_ = material; }
  /// The material that the tool gives, if its colour can be chosen.
  std::optional<Cell> dyeable() const;
  Dye dyeFor(Cell material) const;
  void setDye(Cell material, Dye dye) { dyes_[(*materials_)[material].name] = dye; }
  /// Goes through the palette, and then back to the material's own colours.
  void nextDye();
  /// Takes up the brush and the colour of the cell pointed at.
  void pick();
  /// Fits the tool and its settings to the game's new state.
  void adapt(const WorldState& before);
  void changeSize(int steps);
  void changeRate(int steps);
  /// The most rocks a second that a pour of the chosen width has room for.
  int fastestRate() const;

  /// `cell` may be outside the world.
  void pointTo(Point cell);
  void nudgeCursor(int right, int up);
  void press(Modifiers modifiers);
  void release();
  /// Ends what is held. What a live stroke has done stays, and a shape that was pending is dropped.
  void letGo();
  /// As letGo(), but a live stroke is taken back too.
  void callOff();
  void throwStick(const Stick& stick, Gesture gesture = Gesture::New);
  void setShift(bool shift) { shift_ = shift; }
  /// Keeps a volley or a pour going.
  void tick(double seconds);

  bool pressed() const { return held_.has_value(); }
  /// Whether a stroke is under way that takes effect as it is drawn.
  bool drawsLive() const { return held_ && held_->brush; }

  /// The nearest cell of the world to where the cursor points.
  Point cell() const;
  Stick aimedStick() const;
  /// One of the chosen kind, at the cursor's height.
  Stick stickFrom(Side side) const;
  Blast aimedBlast() const { return {cell(), bombRadius}; }
  /// One rock for each column of the pour, or a puzzle's whole pour.
  Pour aimedPour() const;
  /// The tap that a click would place.
  Tap aimedTap() const;
  /// The number of the tap that is held or pointed at, among the stage's.
  std::optional<std::size_t> pointedTap() const;
  /// What is being drawn, or what a click would paint.
  Area pendingArea() const;
  /// What the tool in hand would do to `area`.
  AnyShape shapeOver(Area area) const;
  /// What letting go would do, or a click if the tool is one that is aimed.
  Intent intent() const;
  /// The pending cells; but of a flood, only the first.
  std::vector<Span> pendingCells() const;

 private:
  /// A press that has yet to be released.
  struct Hold {
    Modifiers modifiers;
    std::vector<Point> points;
    /// Seconds until the next repeat, as a negative number; and the rocks or points sent so far.
    double due = 0;
    Count done = 0;
    /// Set for a live stroke, of which `done` points have been sent.
    std::shared_ptr<const Brush> brush{};
    /// The tap in the hand, as it was when taken; and whether it has been placed or moved since.
    std::optional<std::pair<std::size_t, Tap>> tap{};
    bool tapChanged = false;
    /// The cells of a free stroke, up to one of its points. Each frame adds only what is new.
    mutable std::vector<Span> covered{};
    mutable std::size_t coveredPoints = 0;
    mutable int coveredSize = 0;
  };

  Size world() const { return game_.state().size(); }
  const AttemptState* attempt() const { return game_.state().attempt.get(); }
  void takeMaterials(const MaterialTable& materials);
  const Tool* toolLike(const Tool& other) const;
  std::optional<Side> hintedSideAt(Point cell) const;
  Brush pouringBrush() const;
  Brush paintingBrush(bool erasing) const;
  void pour(Hold& hold, Count rocks);
  void draw(Hold& hold);
  void takeTap(Hold& hold);
  void moveTap(Hold& hold);
  void changeTaps(std::function<void(Taps&)> change, Gesture gesture = Gesture::New);
  void markGoal(const Rect& rect, bool remove);
  void markRegion(const Rect& rect, bool remove);
  void markSpout(Point spout, bool remove);

  Game& game_;
  Notices& notices_;
  std::shared_ptr<const MaterialTable> materials_;
  std::vector<Tool> tools_;
  const Tool* tool_ = &toolOf(ToolKind::Stick);
  /// The grain or liquid that was last chosen.
  Cell poured_ = defaultGrain;
  std::string awaited_;
  /// By the material's name, so that they outlast a change of table.
  std::map<std::string, Dye> dyes_;
  Point pointed_;
  bool shift_ = false;
  std::optional<Hold> held_;
};

}  // namespace scree
