#include "game/ui/overlays/debug_panel.hpp"

#include <fmt/core.h>

#include "engine/formats/text.hpp"
#include "game/ui/overlays/debug_marks.hpp"

namespace scree {
namespace {

std::string mebibytes(std::size_t bytes) {
  return fmt::format("{:.1f} MiB", static_cast<double>(bytes) / (1 << 20));
}

void drawFigure(Ui& ui, std::string_view name, std::string_view value, std::string_view meaning) {
  ImGui::BeginGroup();
  ui.text(name, theme::dim);
  ImGui::SameLine(ui.px(114));
  ui.text(value);
  ImGui::EndGroup();
  ui.tooltip(meaning);
}

}  // namespace

void DebugPanel::readCounters(const Game& game, const Session& session, Point cell) {
  const Simulation& simulation = session.timeline().simulation();
  const Checkpoints& poured = simulation.pourPaths();
  const Checkpoints& slid = simulation.avalanchePaths();
  using Stats = CheckpointStats;
  const auto sum = [&](Count Stats::*figure) {
    return poured.stats().*figure + slid.stats().*figure;
  };
  const auto row = [&](std::string_view name, std::string value, std::string_view meaning) {
    figures_.push_back({name, std::move(value), meaning});
  };
  figures_.clear();
  row("Pushed", grouped(sum(&Stats::started) + sum(&Stats::pushes)),
      "Checkpoints ever put on a stack, by pours and by avalanches");
  row("- popped", grouped(sum(&Stats::pops)),
      "Those that a rock took off, because they had been buried");
  row("- cut", grouped(sum(&Stats::discarded)),
      "Those thrown away, because the world changed along their path or time jumped");
  row("= in all", grouped(static_cast<Count>(poured.totalDepth() + slid.totalDepth())),
      "Those on the stacks of all the columns now");
  row("Steps saved", grouped(std::max<Count>(0, sum(&Stats::stepsOwed) - sum(&Stats::stepsWalked))),
      "The steps that rolling each rock cell by cell would have taken, less those that were taken");
  figures_.emplace_back();
  const Count done = std::max<Count>(0, session.position().move);
  row("Moves", fmt::format("{} done, {} queued", grouped(done), grouped(session.end().move - done)),
      "The moves before the playhead, and after it");
  row("Poured",
      fmt::format("{}, {} blocked", grouped(simulation.tally().rocksPlaced),
                  grouped(simulation.tally().rocksBlocked)),
      "Grains and drops that pours have added, and those whose source was taken");
  row("In flight", grouped(std::ssize(game.stage().grains) + std::ssize(game.stage().specks)),
      "Grains that move in the picture. The engine has put them all at rest already.");
  const Corrections& corrections = game.stage().corrections;
  row("Corrected",
      fmt::format("{} of {}", grouped(corrections.total()), grouped(corrections.cellsMoved)),
      "Of all the cells that have moved, those that the picture had to put right by a fade or a "
      "jump");
  row("Cell",
      fmt::format("{}, {}: {}", cell.column.value, cell.height.value,
                  session.grid().materials()[session.grid()[cell]].name),
      "The column and height of the cursor, and what will lie there at rest");
  const Snapshots& snapshots = session.timeline().snapshots();
  row("World, stacks", mebibytes(session.grid().bytes() + poured.bytes() + slid.bytes()),
      "The memory of the engine's grid and its stacks");
  row("History",
      fmt::format("{} in {}", mebibytes(snapshots.bytes()),
                  counted(static_cast<Count>(snapshots.count()), "snapshot")),
      "Copies of the world that going back in time starts from");
  row("Playback", mebibytes(game.world().playback.bytes()),
      "The memory of the picture that is drawn");

  // Hashing reads the whole world, so a large one that keeps changing is hashed now and then.
  const std::pair state(session.revision(), session.position());
  if (state != hashed_ &&
      sinceHash_.seconds() > static_cast<double>(session.grid().size().cells()) * 1e-8) {
    hash_ = session.grid().hash();
    hashed_ = state;
    sinceHash_ = {};
  }
  row("State hash", fmt::format("{:016x}", hash_),
      "A fingerprint of the engine's cells. The same moves give the same one on any machine.");
}

void DebugPanel::record(const FrameTimes& times) {
  for (std::size_t series = 0; const double seconds : {times.frame, times.engine, times.drawing}) {
    milliseconds_[series++][next_] = static_cast<float>(seconds * 1000);
  }
  next_ = (next_ + 1) % framesKept;
}

void DebugPanel::drawTimes(Ui& ui) {
  constexpr std::array<std::pair<const char*, const char*>, 3> kinds{
      {{"Frame", "All the work of a frame. The plot has the last 120, up to 33 ms."},
       {"  engine", "The part for input, and for waiting on the engine and the moving picture"},
       {"  drawing", "The part for drawing the world"}}};
  for (std::size_t series = 0; const auto& [name, meaning] : kinds) {
    const std::array<float, framesKept>& values = milliseconds_[series++];
    drawFigure(ui, name, fmt::format("{:.1f} ms", values[(next_ + framesKept - 1) % framesKept]),
               meaning);
    ImGui::SameLine(ui.px(190));
    ImGui::PushID(name);
    ImGui::PlotLines("", values.data(), framesKept, static_cast<int>(next_), nullptr, 0, 33,
                     {ImGui::GetContentRegionAvail().x, ui.px(22)});
    ImGui::PopID();
  }
}

void DebugPanel::drawAudit(Ui& ui, const WorldState& state) {
  if (ui.button(
          audit_.running() ? "Running slowly… stop###audit" : "Run the same moves slowly###audit",
          Look::Plain, theme::text, -1)) {
    audit_.running() ? audit_.cancel() : audit_.start(state);
  }
  ui.tooltip(
      "Plays the moves so far by the fast paths and by the plain rules. The hashes must agree.");
  const std::optional<Audit::Report>& report = audit_.report(state);
  if (!report) return;
  if (!report->obstacle.empty()) return ui.paragraph("Not run: " + report->obstacle);
  for (const auto& [name, run] :
       {std::pair("Fast", report->fast), std::pair("Plain", report->plain)}) {
    ui.text(fmt::format("{:016x}", run.hash),
            report->fast.hash == report->plain.hash ? palette::success : palette::refusal);
    ImGui::SameLine(ui.px(170));
    ui.text(fmt::format("{} {:.1f} ms", name, run.seconds * 1000));
  }
}

void DebugPanel::draw(Ui& ui, const Game& game, Point pointed, Column studied) {
  if (const Session* const session = game.idleSession()) {
    stack_ = chainOf(session->timeline().simulation(), studied);
    readCounters(game, *session, pointed);
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(6), ui.px(3)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui.px(6), ui.px(3)});
  ui.beginSidePanel("debug", 320);
  drawStack(ui, game.world().camera, stack_, game.state().lesson.get());
  ImGui::Separator();
  for (const auto& [name, value, meaning] : figures_)
    name.empty() ? ImGui::Separator() : drawFigure(ui, name, value, meaning);
  ImGui::Separator();
  drawTimes(ui);
  ImGui::Checkbox("Clusters and their anchors", &ui.panels.showsClusters);
  ui.tooltip(
      game.state().size().cells() > DebugMarks::mostCells
          ? "In a world this large, zoom in to see them. They are followed only within the view."
          : "Each cluster has a colour. Its cells that touch the floor or a wall are white.");
  drawAudit(ui, game.state());
  ImGui::End();
  ImGui::PopStyleVar(2);
}

}  // namespace scree
