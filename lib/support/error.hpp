// The one exception that the library throws on purpose. The API layer turns it into a status.
#pragma once

#include <stdexcept>
#include <string>

namespace sasbayes {

// The numbers are those of the public statuses.
enum class Fault {
    invalid_argument = -1,
    invalid_data = -2,
    invalid_model = -3,
    invalid_prior = -4,
    too_large = -5,
    callback_failed = -7,
    file_error = -8,
    internal_error = -9,
};

class Error : public std::runtime_error {
public:
    Error(Fault fault, const std::string& cause) : std::runtime_error(cause), fault_(fault) {}
    [[nodiscard]] Fault fault() const { return fault_; }

private:
    Fault fault_;
};

} // namespace sasbayes
