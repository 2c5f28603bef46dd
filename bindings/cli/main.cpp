#include <csignal>
#include <exception>

#include "commands.hpp"
#include "library.hpp"
#include "terminal.hpp"

int main(int count, char** arguments) {
#ifdef SIGXFSZ
    // A write past the file-size limit then fails like any other, and the result can be saved.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    try {
        return cli::run_command_line(count, arguments);
    } catch (const cli::Refusal& refusal) {
        cli::report(refusal.what());
        return cli::exit_refused;
    } catch (const std::exception& failure) {
        cli::report(failure.what());
        return cli::exit_failed;
    }
}
