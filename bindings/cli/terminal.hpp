// Standard output, standard error, the progress bar and Ctrl-C.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace cli {

// Control characters become '?', so that text from a file cannot steer a terminal or break a line.
std::string printable(std::string_view text);

// Writes to standard output, and throws if that fails.
void print(std::string_view text);

// One line on standard error.
void report(std::string_view message);

// From now on the first Ctrl-C sets `interrupted`; the second ends the program.
void catch_interrupt();
bool interrupted();

// Draws on standard error, and only if that is a terminal. Not for several threads at once.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { erase(); }

    void draw(double fraction);
    void erase();

private:
    using Clock = std::chrono::steady_clock;
    bool enabled_;
    std::size_t columns_drawn_ = 0;
    Clock::time_point start_ = Clock::now();
    Clock::time_point last_drawn_;
};

} // namespace cli
