// The one way into the library from C. Header-only, so that the file readers use it too.
#pragma once

#include <cfenv>
#include <exception>
#include <new>
#include <string>
#include <string_view>
#include <system_error>
#include <type_traits>

#include "data/text.hpp"
#include "sasbayes.h"
#include "support/error.hpp"

namespace sasbayes {

// Writes `cause` into the caller's buffer, if there is one, and returns `status`.
inline sasbayes_status report(sasbayes_status status, std::string_view cause,
                              char* message) noexcept {
    if (message != nullptr) {
        const std::size_t length = cause.copy(message, SASBAYES_MESSAGE_SIZE - 1);
        make_printable({message, length});
        message[length] = '\0';
    }
    return status;
}

// The host may trap on overflow, round upwards or flush to zero. The library does none of these,
// and its threads inherit that. The host gets its own modes and flags back.
class DefaultFloatingPoint {
public:
    DefaultFloatingPoint() noexcept {
        std::fegetenv(&host_);
        std::fesetenv(FE_DFL_ENV);
    }
    DefaultFloatingPoint(const DefaultFloatingPoint&) = delete;
    DefaultFloatingPoint& operator=(const DefaultFloatingPoint&) = delete;
    ~DefaultFloatingPoint() { std::fesetenv(&host_); }

private:
    std::fenv_t host_{};
};

// Runs `body`, which returns nothing or a status, and turns any exception into a status.
template <class Body>
sasbayes_status guarded(char* message, const Body& body) noexcept {
    const DefaultFloatingPoint environment;
    try {
        report(SASBAYES_OK, "", message);
        if constexpr (std::is_void_v<std::invoke_result_t<Body>>) {
            body();
            return SASBAYES_OK;
        } else {
            return body();
        }
    } catch (const Error& error) {
        return report(static_cast<sasbayes_status>(error.fault()), error.what(), message);
    } catch (const std::bad_alloc&) {
        return report(SASBAYES_OUT_OF_MEMORY, "out of memory", message);
    } catch (const std::system_error& error) {
        // What std::thread throws when there is no room for another.
        const bool exhausted = error.code() == std::errc::resource_unavailable_try_again;
        return report(exhausted ? SASBAYES_OUT_OF_MEMORY : SASBAYES_INTERNAL_ERROR, error.what(),
                      message);
    } catch (const std::exception& error) {
        return report(SASBAYES_INTERNAL_ERROR, error.what(), message);
    } catch (...) {
        return report(SASBAYES_INTERNAL_ERROR, "an exception of unknown type", message);
    }
}

// `pointer`, unless it is NULL.
template <class T>
T* required(T* pointer, const char* name) {
    if (pointer == nullptr) {
        throw Error(Fault::invalid_argument, std::string(name) + " is NULL");
    }
    return pointer;
}

// Where a new handle goes. It holds NULL until the call succeeds.
template <class T>
T*& output(T** pointer, const char* name) {
    return *required(pointer, name) = nullptr;
}

// For outputs that may be NULL.
template <class T, class U>
void give(T* pointer, const U& value) {
    if (pointer != nullptr) {
        *pointer = value;
    }
}

} // namespace sasbayes
