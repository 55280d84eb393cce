// Child processes, with their output captured.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace scree {

struct Launch {
  std::string input{};
  /// The child's working folder, if not the test's.
  std::filesystem::path folder{};
  /// "NAME=value" sets a variable, and "NAME" removes one.
  std::vector<std::string> environment{};
  /// Runs in the child, just before its work: the place for the restrictions below.
  std::function<void()> prepare{};
};

struct Outcome {
  /// The exit status, or 128 plus the signal that ended the process.
  int status = 0;
  std::string out;
  std::string err;
};

/// Killed, if still running, when it goes out of scope or the test dies.
class Process {
 public:
  /// Starts a program, given by its path or found on PATH.
  explicit Process(const std::vector<std::string>& command, const Launch& launch = {});
  /// Runs `work` in a copy of this process. An exception gives its message, and status 1.
  static Process forked(const std::function<void()>& work, const Launch& launch = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_; }
  bool running();
  void signal(int number);
  /// What it has written so far.
  std::string out() const;
  std::string err() const;
  Outcome wait();

 private:
  using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  Process(const Launch& launch, const std::function<void()>& work);
  void reap(int options);

  Stream out_{std::tmpfile(), std::fclose};
  Stream err_{std::tmpfile(), std::fclose};
  pid_t id_ = 0;
  std::optional<int> status_;
};

/// Runs a program to its end.
Outcome run(const std::vector<std::string>& command, const Launch& launch = {});

std::ostream& operator<<(std::ostream& out, const Outcome& outcome);

// Restrictions on the calling process, for Launch::prepare.

/// No file can grow past `bytes`, as on a full disk. This holds for the captured output too.
void limitFileSize(std::size_t bytes);
/// Does nothing under AddressSanitizer, which reserves terabytes.
void limitMemory(std::size_t bytes);
/// Root may write anywhere. This makes it heed the permissions of its own files, as others do.
void heedPermissions();
void redirectOutput(const std::filesystem::path& path);

}  // namespace scree
