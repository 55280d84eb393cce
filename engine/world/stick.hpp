// A stick, and what it does to the cell that stops it.
#pragma once

#include <variant>
#include <vector>

#include "engine/world/grid.hpp"

namespace scree {

enum class Side : std::uint8_t { Left, Right };

constexpr Side opposite(Side side) { return side == Side::Left ? Side::Right : Side::Left; }
/// -1 or 1 columns.
constexpr int stepTo(Side side) { return side == Side::Left ? -1 : 1; }

inline constexpr int maxBite = 512;

struct Stick {
  struct Plain {
    bool operator==(const Plain&) const = default;
  };
  struct Torch {
    bool operator==(const Torch&) const = default;
  };
  struct Bomb {
    int radius;
    bool operator==(const Bomb&) const = default;
  };
  struct Heavy {
    /// How many cells across its bite is.
    int size;
    bool operator==(const Heavy&) const = default;
  };
  using Kind = std::variant<Plain, Torch, Bomb, Heavy>;

  /// Where it comes from.
  Side side = Side::Left;
  Height height;
  Kind kind{};

  bool operator==(const Stick&) const = default;
  bool plain() const { return std::holds_alternative<Plain>(kind); }
  bool heavy() const { return std::holds_alternative<Heavy>(kind); }
  int biteSize() const { return heavy() ? std::get<Heavy>(kind).size : 1; }
  bool stopsAtLiquids() const { return std::holds_alternative<Torch>(kind); }
  bool stopsAt(Cell cell) const { return stopsAtLiquids() ? cell != Cell::Empty : !isOpen(cell); }
};

/// The first cell in a stick's way that stops it: the outside, if it would miss.
Point stopOf(const Stick& stick, const Grid& grid);

namespace detail {

struct Impact {
  enum class Effect : std::uint8_t { None, Breaks, Lights, Blasts };

  Effect effect = Effect::None;
  /// The cell that is lit or at which the bite begins, or the middle of the blast.
  Point at;
  /// Of a blast.
  int radius = 0;
};

/// What `stick` does when `struck` stops it at `stop`. `wet` says whether that cell is fuel which
/// cannot catch. `world` gives only the size and the materials, so `struck` may be in mid-air.
Impact impactOf(const Stick& stick, Point stop, Cell struck, bool wet, const Grid& world);

/// The cells that go when `stick` breaks the rigid cell at `struck`: those of its round bite that
/// are joined to that cell within it. The spans are sorted, and each lies in one row.
std::vector<Span> biteOf(const Stick& stick, Point struck, const Grid& grid);

}  // namespace detail
}  // namespace scree
