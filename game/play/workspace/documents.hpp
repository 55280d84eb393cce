// Levels on their way in and out: files, pasted text, share codes and pictures.
#pragma once

#include <filesystem>
#include <map>

#include "engine/formats/files.hpp"
#include "engine/world/terrain.hpp"
#include "game/media/importing.hpp"
#include "game/play/frames/game.hpp"
#include "game/play/workspace/panel_state.hpp"
#include "game/store/autosave.hpp"

namespace scree {

struct Reading;

/// Each call only queues its work. A failure is told to the player, and leaves the world as it was.
/// `then` follows a success.
class Documents {
 public:
  Documents(Game& game, Notices& notices, Autosave& autosave, PanelState& panels)
      : game_(game), notices_(notices), autosave_(autosave), panels_(panels) {}

  /// A picture that waits in its dialog.
  struct PendingPicture {
    std::string title;
    std::string source;
    std::shared_ptr<const Canvas> picture;
    ImportChoice choice;
  };
  std::optional<PendingPicture> pendingPicture;
  void openPendingPicture(FollowUp then = {});

  /// While an ending is being painted, a picture that is opened or pasted waits here instead.
  std::shared_ptr<const Canvas> pictureToLay;
  static bool paintsAnEnding(Dialog dialog) {
    return dialog == Dialog::Ending || dialog == Dialog::SandPicture;
  }
  /// Refuses a file that is no picture.
  void readPictureToLay(const std::filesystem::path& path);

  using LevelMaker = scree::LevelMaker;
  /// Opens a level whose ending has been painted, and plays it.
  void openPainted(LevelMaker paint, FollowUp then);
  /// Whether the open world is a sandbox that is known to be one of those.
  bool isPainted() const;

  /// Opens the first that it can of: what the command line gave, the latest autosave, and
  /// `fallback`. A script cannot answer a dialog, so if it is `scripted` a picture is read by the
  /// legend.
  void openFirst(const std::string& argument, const std::filesystem::path& fallback, bool scripted);
  void open(const std::filesystem::path& path, FollowUp then = {});
  /// `where` is "The clipboard", or the like.
  void paste(std::string bytes, const char* where, FollowUp then = {});
  void create(std::string title, Terrain terrain, Size size, std::uint64_t seed,
              Pieces pieces = Pieces::Tumble);

  /// What of the open level goes into a file or a code.
  enum class Version : std::uint8_t {
    /// Everything, undone moves too.
    Save,
    /// A level that starts where this one stands.
    Export,
    /// What is on screen; but a puzzle, or a world whose ending is painted, at its start.
    Shared,
    Replay,
    /// A save of the work that could not be autosaved, even if another level has been opened since.
    Unsaved
  };
  /// Whether a file's name becomes the title of the level in it.
  enum class Title : std::uint8_t { Kept, FromTheName };

  /// The comments of the level's own file go with it. Only a save changes the level that is open.
  void write(const std::filesystem::path& path, Version version, Title title, FollowUp then = {});
  void save(const std::filesystem::path& path) { write(path, Version::Save, Title::Kept); }
  /// Whether the file holds what was last read from it or saved to it, so saving loses nothing.
  bool isAsLastSeen(const std::filesystem::path& path) const;
  void makeShareCode(Version version, std::function<void(const std::string&)> use);
  void makeShareCode(LevelMaker paint, std::function<void(const std::string&)> use);

  /// These write a new file in `folder`, named after the level. Play goes on meanwhile.
  void savePicture(const Canvas& frame, const std::filesystem::path& folder);
  void saveReplay(const std::filesystem::path& folder);
  void savePaintedReplay(const std::filesystem::path& folder, const LevelMaker& paint);
  bool makingReplay() const { return replay_.started(); }
  std::optional<WorkProgress> replayProgress() const;
  void cancelReplay();

  /// Reloads the level if its file has changed, and reports a finished replay.
  void tick(double seconds);

 private:
  using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  static FileStamp stampOf(const std::filesystem::path& path);
  /// How to read a picture without asking, if at all.
  using Chooser = std::function<ImportChoice(const Canvas&)>;

  FileWork opening(const std::filesystem::path& path, FollowUp then, Chooser choose = {});
  FollowUp take(Playthrough& play, const Pulse& pulse, Reading reading, const std::string& source,
                const Chooser& choose, FollowUp then);
  void replaceTheWorld(FileWork work);
  template <class MakeLevel>
  void startReplay(const std::filesystem::path& folder, const MakeLevel& make, bool painted);
  void collectReplay();
  void saw(const std::string& file, FileStamp stamp);

  Game& game_;
  Notices& notices_;
  Autosave& autosave_;
  PanelState& panels_;
  /// How each picture was last read, for when its file changes.
  std::map<std::string, ImportChoice> choices_;
  /// Each file as it was when last read whole or written, and when last looked at.
  std::map<std::string, FileStamp> known_;
  std::map<std::string, FileStamp> lookedAt_;
  /// A world whose colours are all in its grid bears no other sign of having been painted.
  std::set<Count> paintedWorks_;
  double untilNextLook_ = 0;
  Job<std::pair<std::filesystem::path, detail::FileDraft>> replay_;
  std::shared_ptr<std::atomic<float>> replayDone_;
  Stopwatch replayWatch_;
};

/// `title` with nothing in it that a file system would take for more than a name.
std::string fileNameFor(std::string_view title);

}  // namespace scree
