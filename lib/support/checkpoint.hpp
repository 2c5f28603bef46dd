// Lets a run be stopped in the middle of a slow evaluation, several layers below its loop.
#pragma once

#include <functional>
#include <utility>

namespace sasbayes {

// Unwinds a task once the run's owner asks for a stop.
struct Stopped {};

// While it lives, checkpoint() on this thread asks `stop_requested`, which may be null or empty.
class StopScope {
public:
    using Question = std::function<bool()>;

    explicit StopScope(const Question* stop_requested)
        : outer_(std::exchange(innermost, stop_requested)) {}
    ~StopScope() { innermost = outer_; }
    StopScope(const StopScope&) = delete;
    StopScope& operator=(const StopScope&) = delete;

private:
    friend void checkpoint();
    static inline thread_local const Question* innermost = nullptr;
    const Question* outer_;
};

// Throws Stopped if a stop is wanted. A loop that can run for milliseconds calls it now and then.
inline void checkpoint() {
    const StopScope::Question* const stop_requested = StopScope::innermost;
    if (stop_requested != nullptr && *stop_requested && (*stop_requested)()) {
        throw Stopped{};
    }
}

} // namespace sasbayes
