#include "game/ui/debug_panel.hpp"

#include <fmt/format.h>

#include "engine/formats/text.hpp"
#include "game/ui/debug_marks.hpp"

namespace scree {
namespace {

std::string mebibytes(std::size_t bytes) {
  return fmt::format("{:.1f} MiB", static_cast<double>(bytes) / (1 << 20));
}

}  // namespace

void DebugPanel::readCounters(const Workspace& workspace, const Session& session) {
  counters_.clear();
  const auto row = [&](std::string_view name, std::string value) {
    counters_.emplace_back(name, std::move(value));
  };
  const Simulation& simulation = session.timeline().simulation();
  const Count done = std::max<Count>(0, session.position().move);
  row("Moves",
      fmt::format("{} done, {} queued", grouped(done), grouped(session.end().move - done)));
  row("Rocks placed", grouped(simulation.tally().rocksPlaced));
  row("  blocked", grouped(simulation.tally().rocksBlocked));
  row("  in flight", grouped(std::ssize(workspace.game.stage().grains)));
  const Point cell = workspace.toolbox.cell();
  row("Cell", fmt::format("{}, {}: {}", cell.column.value, cell.height.value,
                          materialOf(session.grid()[cell]).name));

  const CheckpointStats& poured = simulation.pourPaths().stats();
  const CheckpointStats& slid = simulation.avalanchePaths().stats();
  row("", "");
  row("Checkpoints", fmt::format("{} here, {} in all", simulation.pourPaths().depth(cell.column),
                                 grouped(static_cast<Count>(simulation.pourPaths().totalDepth()))));
  row("  pushes", grouped(poured.pushes + slid.pushes));
  row("  pops", grouped(poured.pops + slid.pops));
  row("  steps saved", grouped(std::max<Count>(0, poured.stepsOwed + slid.stepsOwed -
                                                      poured.stepsWalked - slid.stepsWalked)));
  row("", "");
  row("World, stacks", mebibytes(session.grid().bytes() + simulation.pourPaths().bytes() +
                                 simulation.avalanchePaths().bytes()));
  row("History",
      fmt::format("{} in {}", mebibytes(session.timeline().snapshots().bytes()),
                  counted(static_cast<Count>(session.timeline().snapshots().count()), "snapshot")));
  row("Playback", mebibytes(workspace.game.world().playback.bytes()));

  // Hashing reads the whole world, so a large one that keeps changing is hashed now and then.
  const std::pair state(session.revision(), session.position());
  if (state != hashed_ &&
      sinceHash_.seconds() > static_cast<double>(session.grid().size().cells()) * 1e-8) {
    hash_ = session.grid().hash();
    hashed_ = state;
    sinceHash_ = {};
  }
  row("State hash", fmt::format("{:016x}", hash_));
}

void DebugPanel::record(const FrameTimes& times) {
  for (std::size_t series = 0; const double seconds : {times.frame, times.engine, times.drawing}) {
    milliseconds_[series++][next_] = static_cast<float>(seconds * 1000);
  }
  next_ = (next_ + 1) % framesKept;
}

void DebugPanel::drawTimes(const Ui& ui) {
  for (std::size_t series = 0; const char* const name : {"frame", "engine", "drawing"}) {
    const std::array<float, framesKept>& values = milliseconds_[series++];
    const std::string caption =
        fmt::format("{} {:.1f} ms", name, values[(next_ + framesKept - 1) % framesKept]);
    ImGui::PushID(name);
    ImGui::PlotLines("", values.data(), framesKept, static_cast<int>(next_), caption.c_str(), 0, 33,
                     {ImGui::GetContentRegionAvail().x, ui.px(36)});
    ImGui::PopID();
  }
}

void DebugPanel::drawAudit(Ui& ui) {
  if (ui.button(
          audit_.running() ? "Running slowly… stop###audit" : "Run the same moves slowly###audit",
          Look::Plain, theme::text, -1)) {
    audit_.running() ? audit_.cancel() : audit_.start(ui.workspace.state());
  }
  const std::optional<Audit::Report>& report = audit_.report();
  if (!report) return;
  for (const auto& [name, run] :
       {std::pair("Fast", report->fast), std::pair("Plain", report->plain)}) {
    ui.text(fmt::format("{:016x}", run.hash),
            report->fast.hash == report->plain.hash ? palette::success : palette::refusal);
    ImGui::SameLine(ui.px(170));
    ui.text(fmt::format("{} {:.1f} ms", name, run.seconds * 1000));
  }
}

void DebugPanel::draw(Ui& ui) {
  if (const Session* const session = ui.workspace.game.idleSession())
    readCounters(ui.workspace, *session);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(6), ui.px(3)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui.px(6), ui.px(3)});
  ui.beginSidePanel("debug", 320);
  drawTimes(ui);
  for (const auto& [name, value] : counters_) {
    if (name.empty()) {
      ImGui::Separator();
      continue;
    }
    ui.text(name, theme::dim);
    ImGui::SameLine(ui.px(128));
    ui.text(value);
  }
  ImGui::Separator();
  ImGui::Checkbox("This column's checkpoint stack", &ui.workspace.panels.showsStack);
  ImGui::Checkbox("Clusters and their anchors", &ui.workspace.panels.showsClusters);
  if (ui.workspace.state().size().cells() > DebugMarks::mostCells)
    ui.tooltip(
        "In a world this large, zoom in to see them. They are followed only within the view.");
  drawAudit(ui);
  ImGui::End();
  ImGui::PopStyleVar(2);
}

}  // namespace scree
