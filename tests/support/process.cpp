#include "tests/support/process.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <iostream>

namespace scree {
namespace {

template <class Result>
Result checked(Result result, const std::string& what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
  return result;
}

std::string contentsOf(std::FILE* stream) {
  std::string text;
  std::array<char, 1 << 16> piece{};
  // The child shares the stream's position, which pread() leaves alone.
  while (const ssize_t got = checked(
             pread(fileno(stream), piece.data(), piece.size(), std::ssize(text)), "pread")) {
    text.append(piece.data(), static_cast<std::size_t>(got));
  }
  return text;
}

void feed(std::string_view input) {
  std::FILE* const stream = std::tmpfile();
  checked(pwrite(fileno(stream), input.data(), input.size(), 0), "pwrite");
  checked(dup2(fileno(stream), STDIN_FILENO), "dup2");
}

void setVariable(const std::string& entry) {
  const std::size_t equals = entry.find('=');
  const std::string name = entry.substr(0, equals);
  checked(equals == std::string::npos ? unsetenv(name.c_str())
                                      : setenv(name.c_str(), &entry[equals + 1], 1),
          entry);
}

void execute(std::vector<std::string> command) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  checked(execvp(arguments.front(), arguments.data()), "cannot start " + command.front());
}

}  // namespace

Process::Process(const std::vector<std::string>& command, const Launch& launch)
    : Process(launch, [&] { execute(command); }) {}

Process Process::forked(const std::function<void()>& work, const Launch& launch) {
  return {launch, work};
}

Process::Process(const Launch& launch, const std::function<void()>& work) {
  // Or the child would write the test's pending output a second time.
  std::fflush(nullptr);
  id_ = checked(fork(), "fork");
  if (id_ != 0) return;
  try {
    checked(dup2(fileno(out_.get()), STDOUT_FILENO), "dup2");
    checked(dup2(fileno(err_.get()), STDERR_FILENO), "dup2");
    checked(prctl(PR_SET_PDEATHSIG, SIGKILL), "prctl");
    feed(launch.input);
    if (!launch.folder.empty()) std::filesystem::current_path(launch.folder);
    for (const std::string& entry : launch.environment) setVariable(entry);
    if (launch.prepare) launch.prepare();
    work();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    _exit(1);
  }
  std::fflush(nullptr);
  _exit(0);
}

Process::~Process() {
  signal(SIGKILL);
  reap(0);
}

void Process::reap(int options) {
  int status = 0;
  if (status_ || TEMP_FAILURE_RETRY(waitpid(id_, &status, options)) != id_) return;
  status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool Process::running() {
  reap(WNOHANG);
  return !status_;
}

void Process::signal(int number) {
  if (running()) kill(id_, number);
}

std::string Process::out() const { return contentsOf(out_.get()); }
std::string Process::err() const { return contentsOf(err_.get()); }

Outcome Process::wait() {
  reap(0);
  return {status_.value_or(-1), out(), err()};
}

Outcome run(const std::vector<std::string>& command, const Launch& launch) {
  return Process(command, launch).wait();
}

std::ostream& operator<<(std::ostream& out, const Outcome& outcome) {
  return out << "status " << outcome.status << "\nout: " << outcome.out << "\nerr: " << outcome.err;
}

void limitFileSize(std::size_t bytes) {
  const rlimit limit{bytes, bytes};
  checked(setrlimit(RLIMIT_FSIZE, &limit), "setrlimit");
  // A full disk fails the write, and sends no signal.
  std::signal(SIGXFSZ, SIG_IGN);
}

void limitMemory([[maybe_unused]] std::size_t bytes) {
#ifndef SCREE_SANITIZE
  const rlimit limit{bytes, bytes};
  checked(setrlimit(RLIMIT_AS, &limit), "setrlimit");
#endif
}

void heedPermissions() {
  if (geteuid() != 0) return;
  // Becoming another user would also shut the child out of a checkout in root's home. The first
  // call holds for programs that this process starts, and the second for the process itself.
  checked(prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE), "prctl");
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  checked(syscall(SYS_capset, &header, none.data()), "capset");
}

void redirectOutput(const std::filesystem::path& path) {
  const int file = checked(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666), path);
  checked(dup2(file, STDOUT_FILENO), "dup2");
}

}  // namespace scree
