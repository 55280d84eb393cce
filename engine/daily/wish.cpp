#include "engine/daily/wish.hpp"

#include <fmt/format.h>

#include <bit>

namespace scree::daily {
namespace {

int rocksToFill(const Rect& bin) { return (bin.width() * bin.height() + 1) / 2; }

Fullness fullnessOf(const Rect& bin, const Board& board) {
  const Row across = columns(bin.low.column.value, bin.high.column.value);
  int rocks = 0;
  Row solids = 0;
  for (unsigned y = rowAt(bin.low.height.value); y <= rowAt(bin.high.height.value); ++y) {
    rocks += std::popcount(board.rock[y] & across);
    solids |= (board.rock[y] | board.rigid[y]) & across;
  }
  if (solids == 0) return Bare;
  return rocks >= rocksToFill(bin) ? Filled : Littered;
}

}  // namespace

Outcome outcomeOf(const Scene& scene, const Board& board) {
  Outcome outcome = 0;
  for (unsigned piece = 0; piece < mostPieces; ++piece)
    outcome |= Outcome{board.drops[piece]} << piece * fieldBits;
  for (unsigned bin = 0; bin < scene.bins.size(); ++bin)
    outcome |= Outcome{fullnessOf(scene.bins[bin], board)} << (mostPieces + bin) * fieldBits;
  return outcome;
}

std::vector<unsigned> Wish::fields() const {
  std::vector<unsigned> named;
  for (Outcome rest = mask; rest != 0; rest ^= maskOf(named.back()))
    named.push_back(static_cast<unsigned>(std::countr_zero(rest)) / fieldBits);
  return named;
}

bool grants(const Scene& scene, const Board& board, const Wish& wish) {
  return std::ranges::all_of(wish.fields(), [&](unsigned field) {
    const unsigned value = valueIn(wish.values, field);
    if (field >= mostPieces) return fullnessOf(scene.bins[field - mostPieces], board) == value;
    if (value == 0) return board.drops[field] == 0;
    const Piece& piece = scene.pieces[field];
    for (unsigned y = piece.foot; piece.cells[y] != 0; ++y)
      if ((piece.cells[y] & ~board.rigid[y - value]) != 0) return false;
    return true;
  });
}

std::vector<Goal> goalsFor(const Scene& scene, const Wish& wish) {
  std::vector<Goal> goals;
  for (const unsigned field : wish.fields()) {
    const unsigned value = valueIn(wish.values, field);
    if (field >= mostPieces) {
      const Rect& bin = scene.bins[field - mostPieces];
      goals.push_back(value == Filled ? Goal{GoalKind::Rock, {bin}, rocksToFill(bin)}
                                      : Goal{GoalKind::Clear, {bin}, {}});
      continue;
    }
    goals.push_back({value == 0 ? GoalKind::Keep : GoalKind::Mineral, {}, {}});
    const Piece& piece = scene.pieces[field];
    for (unsigned y = piece.foot; piece.cells[y] != 0; ++y) {
      const int height = static_cast<int>(y - value);
      addRuns(piece.cells[y], height, height, goals.back().cells);
    }
  }
  return goals;
}

std::string wordsFor(const Scene& scene, const Wish& wish) {
  constexpr std::array ordinals{"first", "second", "third", "fourth"};
  std::vector<std::string_view> landed;
  int filled = 0;
  std::string proviso;
  for (const unsigned field : wish.fields()) {
    const bool stays = maskOf(field) == wish.staying;
    if (field >= mostPieces && stays)
      proviso = fmt::format("Leave the {} bin from the left empty. ", ordinals[field - mostPieces]);
    if (field >= mostPieces && !stays) ++filled;
    if (field < mostPieces && stays)
      proviso = fmt::format("Leave the {} untouched. ", scene.pieces[field].name);
    if (field < mostPieces && !stays) landed.push_back(scene.pieces[field].name);
  }
  std::string words;
  for (unsigned at = 0; at < landed.size(); ++at) {
    const bool last = at + 1 == landed.size();
    words += fmt::format("{} the {}", at == 0 ? "Land" : (last ? " and" : ","), landed[at]);
    if (last) words += at == 0 ? " in its outline. " : " in their outlines. ";
  }
  if (filled > 0)
    words += fmt::format("Half fill {} gold bin with rock. ", filled > 1 ? "each" : "the");
  words += proviso;
  words.pop_back();
  return words;
}

}  // namespace scree::daily
