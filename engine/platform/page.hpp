// What a web page does for the game, in place of a desktop's files, clipboard and keyboard.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

namespace scree::platform {

class Page {
 public:
  struct Event {
    enum class Kind : std::uint8_t {
      /// The name of a file that was picked or dropped, and now lies in the working folder.
      File,
      /// A text or a picture.
      Pasted,
      Dropped,
      Link,
      /// In a text field.
      Typed,
      Backspace,
      /// Words for the player.
      News,
      Warning,
      Problem,
      LeftFullScreen,
      /// The system has taken the fingers for a gesture of its own. To SDL, they were lifted.
      TouchCancelled
    };
    Kind kind;
    std::string bytes;
  };

  struct Letter {
    int width = 0;
    /// A byte to a pixel, from the top left.
    std::string coverage;
  };

  /// What the page may ask between frames.
  struct Answers {
    /// Takes each event at once, so that it keeps its order among the keys and touches.
    std::function<void(Event)> hear;
    /// Saves the player's work at once: the page may be closing, and draw no further frame.
    std::function<void()> keepWork;
    /// For scripts: the game's state as JSON, and the resting cells as text.
    std::function<std::string()> describe;
    std::function<std::string()> print;
  };

  virtual ~Page() = default;

  virtual void answerWith(Answers answers) = 0;

  /// The share code that the page was opened with, if any.
  virtual std::string linkedCode() = 0;
  /// The page's address, without any share code.
  virtual std::string address() = 0;
  /// A word that this tab keeps through a reload, and no other sees.
  virtual std::string recall() = 0;
  virtual void remember(const std::string& word) = 0;
  virtual bool hasGraphicsCard() = 0;
  virtual bool isUsedByTouch() = 0;

  // The results of these, if any, arrive later as events.
  virtual void pickFile() = 0;
  virtual void paste() = 0;
  virtual void copy(const std::string& text, const std::string& news) = 0;
  virtual void setFullScreen(bool fullScreen) = 0;
  /// Brings up the keyboard of a phone, and the input method.
  virtual void setTyping(bool typing) = 0;
  /// How far down the page the line that is being typed ends, for it to be kept above the keyboard.
  virtual void keepInView(float points) = 0;

  virtual void download(const std::filesystem::path& file) = 0;
  /// In one of the browser's fonts, for a line of that height.
  virtual Letter drawLetter(char32_t letter, int height) = 0;
  /// To a screen reader.
  virtual void announce(const std::string& text) = 0;
  /// Hides the loading indicator.
  virtual void reveal() = 0;
  /// Shows why the game has ended. There may be no memory left for a string.
  virtual void fail(const char* cause) = 0;
};

/// Null on a desktop.
Page* page();

}  // namespace scree::platform
