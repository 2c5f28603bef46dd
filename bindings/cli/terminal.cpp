#include "terminal.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace cli {
namespace {

std::atomic<bool> interrupt_seen{false};

extern "C" void note_interrupt(int) {
    interrupt_seen = true;
    std::signal(SIGINT, SIG_DFL);
}

} // namespace

std::string printable(std::string_view text) {
    std::string safe;
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        // In UTF-8, the C1 controls are C2 80 to C2 9F.
        if (byte >= 0x80 && byte <= 0x9F && safe.ends_with('\xC2')) {
            safe.back() = '?';
        } else {
            safe += byte < 0x20 || byte == 0x7F ? '?' : character;
        }
    }
    return safe;
}

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
}

void report(std::string_view message) {
    std::fprintf(stderr, "sasbayes: %s\n", printable(message).c_str());
}

void catch_interrupt() {
    std::signal(SIGINT, note_interrupt);
}

bool interrupted() {
    return interrupt_seen;
}

ProgressBar::ProgressBar() : enabled_(isatty(fileno(stderr)) != 0) {}

void ProgressBar::draw(double fraction) {
    constexpr int width = 30;
    const Clock::time_point now = Clock::now();
    if (!enabled_ || now - last_drawn_ < std::chrono::milliseconds(100)) {
        return;
    }
    last_drawn_ = now;
    const double done = std::clamp(fraction, 0.0, 1.0);
    const std::string filled(static_cast<std::size_t>(done * width), '#');
    const int written =
        std::fprintf(stderr, "\r[%-*s] %3.0f%% %.0f s", width, filled.c_str(), 100 * done,
                     std::chrono::duration<double>(now - start_).count());
    columns_drawn_ = std::max(written, 0);
}

void ProgressBar::erase() {
    if (columns_drawn_ > 0) {
        std::fprintf(stderr, "\r%s\r", std::string(columns_drawn_, ' ').c_str());
        columns_drawn_ = 0;
    }
}

} // namespace cli
