#include "lexdrift/base/log.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace lexdrift {
namespace {

constexpr double kSecondsBetweenBars = 0.1;
constexpr double kSecondsBetweenLines = 10;
constexpr std::size_t kBarWidth = 16;
constexpr std::size_t kUsualColumns = 80;

}  // namespace

std::optional<std::size_t> terminal_width(std::FILE* stream) {
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || size.ws_col <= 1) return std::nullopt;
  return size.ws_col;
}

std::string format_count(double count) {
  if (count >= 1e9) return fmt::format("{:.2f}G", count / 1e9);
  if (count >= 1e6) return fmt::format("{:.1f}M", count / 1e6);
  if (count >= 1e4) return fmt::format("{:.0f}k", count / 1e3);
  return fmt::format("{:.0f}", count);
}

std::string format_bytes(double bytes) {
  if (bytes >= 1e12) return fmt::format("{:.1f} TB", bytes / 1e12);
  if (bytes >= 1e9) return fmt::format("{:.1f} GB", bytes / 1e9);
  if (bytes >= 1e6) return fmt::format("{:.1f} MB", bytes / 1e6);
  return fmt::format("{:.1f} kB", bytes / 1e3);
}

std::string format_duration(double seconds) {
  if (seconds < 60) return fmt::format("{:.1f} s", seconds);
  const auto whole = std::llround(seconds);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

Log::Log(std::FILE* stream, bool leading)
    : stream_(stream), leading_(leading), terminal_(isatty(fileno(stream)) != 0) {}

void Log::say(std::string_view message) {
  if (leading_) report(message);
}

void Log::report(std::string_view message) {
  const std::lock_guard lock(mutex_);
  erase_bar();
  print_line(message);
}

void Log::status(std::string_view label, double fraction, std::string_view detail) {
  if (!leading_) return;
  const std::lock_guard lock(mutex_);
  const double now = clock_.seconds();
  if (now - last_status_ < (terminal_ ? kSecondsBetweenBars : kSecondsBetweenLines)) return;
  last_status_ = now;
  fraction = std::clamp(fraction, 0.0, 1.0);
  if (!terminal_) {
    print_line(fmt::format("{}: {:.0f}%, {}", label, 100 * fraction, detail));
    return;
  }
  // A line that wrapped could not be redrawn in place, so the bar takes what the text leaves.
  const std::size_t room = terminal_width(stream_).value_or(kUsualColumns) - 1;
  const std::size_t text = label.size() + std::string_view(" [] 100% ").size() + detail.size();
  const std::size_t width = std::min(kBarWidth, room - std::min(room, text));
  const std::string filled(static_cast<std::size_t>(fraction * static_cast<double>(width)), '#');
  const std::string bar =
      fmt::format("{} [{:-<{}}] {:3.0f}% {}", label, filled, width, 100 * fraction, detail);
  std::fputs(fmt::format("\r{:.{}}\033[K", bar, room).c_str(), stream_);
  std::fflush(stream_);
  bar_shown_ = true;
}

void Log::clear_status() {
  const std::lock_guard lock(mutex_);
  erase_bar();
}

void Log::erase_bar() {
  if (std::exchange(bar_shown_, false)) std::fputs("\r\033[K", stream_);
}

void Log::print_line(std::string_view message) {
  const auto now = static_cast<long>(clock_.seconds());
  const std::string line =
      fmt::format("[{}:{:02}:{:02}] {}\n", now / 3600, now / 60 % 60, now % 60, message);
  std::fputs(line.c_str(), stream_);
  std::fflush(stream_);
}

Progress::Progress(Log& log, std::string label, std::string unit, std::uint64_t total)
    : log_(log), label_(std::move(label)), unit_(std::move(unit)), total_(total) {}

void Progress::skip(std::uint64_t amount) {
  const std::lock_guard lock(mutex_);
  skipped_ += amount;
}

void Progress::advance(std::uint64_t amount, std::optional<double> loss) {
  const std::lock_guard lock(mutex_);
  done_ += amount;
  if (done_ == 0) return;
  const auto reached = static_cast<double>(skipped_ + done_);
  const auto total = std::max(reached, static_cast<double>(total_));
  const double speed = static_cast<double>(done_) / clock_.seconds();
  log_.status(label_, reached / total,
              fmt::format("{} {}/s{}, {} left", format_count(speed), unit_,
                          loss ? fmt::format(", loss {:.3f}", *loss) : "",
                          format_duration((total - reached) / speed)));
}

}  // namespace lexdrift
