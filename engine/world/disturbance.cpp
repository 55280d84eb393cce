#include "engine/world/disturbance.hpp"

#include "engine/world/scan.hpp"

namespace scree::detail {

std::optional<Blow> blowOf(const Stick& stick, Point struck) {
  if (!stick.heavy()) return std::nullopt;
  const int onward = -stepTo(stick.side);
  return Blow{struck.moved(onward * stick.biteSize(), 0), onward, stick.biteSize()};
}

std::vector<Span> Disturbance::taken() const {
  std::vector<Span> spans = broken;
  if (!built) spans.insert(spans.end(), erased.begin(), erased.end());
  scree::mergeSpans(spans);
  return spans;
}

void Disturbance::noteBite(const Stick& stick, Point struck, std::span<const Span> bite) {
  broken.insert(broken.end(), bite.begin(), bite.end());
  blow = blowOf(stick, struck);
}

void Disturbance::notePaint(const Grid& grid, const Shape& shape, std::span<const Span> spans) {
  built = built || isRigid(shape.material);
  if (built || isSolid(shape.material)) return;
  for (Span rest : spans) {
    while ((rest.begin = skipRight(grid.cells(), rest, MaterialClass::Open)) < rest.end) {
      erased.push_back({rest.begin, findRight(grid.cells(), rest, MaterialClass::Open)});
      rest.begin = erased.back().end;
    }
  }
}

void Disturbance::noteCatch(const Grid& grid, const Block& block) {
  if (block.blow) blow = block.blow;
  const std::size_t first = launches.size();
  for (const Block::Speed speed : block.speeds) launches.push_back({{}, speed});
  for (const Block::Run& run : block.runs) {
    if (block.hasSpeed(run))
      launches[first + static_cast<std::size_t>(run.piece) - 1].cells.push_back(spanOf(run, grid));
    if (!block.speeds.empty() && run.piece == 0 && isGrain(run.contents.material))
      running.push_back(spanOf(run, grid));
    if (run.struck) broken.push_back(spanOf(run, grid));
  }
}

}  // namespace scree::detail
