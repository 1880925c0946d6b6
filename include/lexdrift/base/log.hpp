#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace lexdrift {

// "31.0M", "412k", "87".
std::string format_count(double count);
// "1.2 GB", "45 MB".
std::string format_bytes(double bytes);
// "4.2 s", "3 min 20 s", "2 h 05 min".
std::string format_duration(double seconds);

// In columns; nothing where the stream is no terminal.
std::optional<std::size_t> terminal_width(std::FILE* stream);

class Stopwatch {
 public:
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// Messages and progress, safe to use from any thread. Lines carry the time since the job began.
class Log {
 public:
  // Only a leading log, which is that of rank 0, shows `say` and `status`.
  explicit Log(std::FILE* stream = stderr, bool leading = true);

  // Something that every rank knows, printed once.
  void say(std::string_view message);
  // Something that only this rank knows.
  void report(std::string_view message);
  // A bar that is redrawn in place on a terminal; in a log, a plain line now and then.
  void status(std::string_view label, double fraction, std::string_view detail);
  void clear_status();

 private:
  void erase_bar();
  void print_line(std::string_view message);

  std::FILE* stream_;
  bool leading_;
  bool terminal_;
  Stopwatch clock_;
  std::mutex mutex_;
  double last_status_ = 0;
  bool bar_shown_ = false;
};

// The progress of one stage, with its speed and the time left.
class Progress {
 public:
  // `unit` names what is counted, such as "words".
  Progress(Log& log, std::string label, std::string unit, std::uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { log_.clear_status(); }

  // Work that an earlier job did: it fills the bar, but does not count towards the speed.
  void skip(std::uint64_t amount);
  void advance(std::uint64_t amount, std::optional<double> loss = std::nullopt);

 private:
  Log& log_;
  std::string label_;
  std::string unit_;
  std::uint64_t total_;
  Stopwatch clock_;
  std::mutex mutex_;
  std::uint64_t skipped_ = 0;
  std::uint64_t done_ = 0;
};

}  // namespace lexdrift
