// Parallel loops whose outcome, exceptions included, does not depend on the number of threads.
#pragma once

#include <cstddef>
#include <functional>

namespace sasbayes {

class Tasks {
public:
    using Body = std::function<void(std::size_t index)>;

    // 0 threads: as many as OpenMP offers. 1: no OpenMP at all.
    explicit Tasks(int threads);

    // Opens a team. A thread that runs out of indices helps with the others' inner loops.
    void outer(std::size_t count, const Body& body) const;
    // For use inside the body of `outer`.
    void inner(std::size_t count, const Body& body) const;

private:
    int threads_;
};

} // namespace sasbayes
