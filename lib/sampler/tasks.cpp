#include "sampler/tasks.hpp"

#include <exception>
#include <vector>

#include <omp.h>

namespace sasbayes {
namespace {

// An exception that left an OpenMP region would end the process.
class Failures {
public:
    explicit Failures(std::size_t count) : failures_(count) {}

    void guard(const Tasks::Body& body, std::size_t index) noexcept {
        try {
            body(index);
        } catch (...) {
            failures_[index] = std::current_exception();
        }
    }

    void rethrow_first() const {
        for (const std::exception_ptr& failure : failures_) {
            if (failure) {
                std::rethrow_exception(failure);
            }
        }
    }

private:
    std::vector<std::exception_ptr> failures_;
};

void in_turn(std::size_t count, const Tasks::Body& body) {
    for (std::size_t index = 0; index < count; ++index) {
        body(index);
    }
}

} // namespace

Tasks::Tasks(int threads) : threads_(threads > 0 ? threads : omp_get_max_threads()) {}

void Tasks::outer(std::size_t count, const Body& body) const {
    if (threads_ == 1) {
        return in_turn(count, body);
    }
    Failures failures(count);
#pragma omp parallel for schedule(dynamic) num_threads(threads_)
    for (std::size_t index = 0; index < count; ++index) {
        failures.guard(body, index);
    }
    failures.rethrow_first();
}

void Tasks::inner(std::size_t count, const Body& body) const {
    if (threads_ == 1) {
        return in_turn(count, body);
    }
    Failures failures(count);
#pragma omp taskloop grainsize(1) shared(failures, body)
    for (std::size_t index = 0; index < count; ++index) {
        failures.guard(body, index);
    }
    failures.rethrow_first();
}

} // namespace sasbayes
