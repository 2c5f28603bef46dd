// The C interface with C++ ownership and exceptions.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <sasbayes.h>
#include <sasbayes_io.h>

namespace cli {

// Input that the program will not take, as opposed to a failure while it works.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Destroy {
    void operator()(char* text) const { sasbayes_text_destroy(text); }
    void operator()(sasbayes_curve* curve) const { sasbayes_curve_destroy(curve); }
    void operator()(sasbayes_file* file) const { sasbayes_file_destroy(file); }
    void operator()(sasbayes_models* models) const { sasbayes_models_destroy(models); }
    void operator()(sasbayes_priors* priors) const { sasbayes_priors_destroy(priors); }
    void operator()(sasbayes_reader* reader) const { sasbayes_reader_destroy(reader); }
    void operator()(sasbayes_result* result) const { sasbayes_result_destroy(result); }
    void operator()(sasbayes_settings* settings) const { sasbayes_settings_destroy(settings); }
};

template <class T>
using Owned = std::unique_ptr<T, Destroy>;
using Curve = Owned<sasbayes_curve>;
using File = Owned<sasbayes_file>;
using Models = Owned<sasbayes_models>;
using Priors = Owned<sasbayes_priors>;
using Reader = Owned<sasbayes_reader>;
using Result = Owned<sasbayes_result>;
using Settings = Owned<sasbayes_settings>;

void throw_if_failed(sasbayes_status status, const char* message);

// Calls a function with its message buffer added.
template <class Function, class... Arguments>
void call(Function function, Arguments... arguments) {
    std::array<char, SASBAYES_MESSAGE_SIZE> message{};
    throw_if_failed(function(arguments..., message.data()), message.data());
}

// Calls a function whose last output is a T, and returns that.
template <class T, class Function, class... Arguments>
T query(Function function, Arguments... arguments) {
    T output{};
    call(function, arguments..., &output);
    return output;
}

// The same for an output that the caller owns.
template <class T, class Function, class... Arguments>
Owned<T> make(Function function, Arguments... arguments) {
    return Owned<T>(query<T*>(function, arguments...));
}

// A place in a result's tree. The result must outlive it.
class Node {
public:
    explicit Node(const Result& result) : result_(result.get()) {}

    Node operator[](const std::string& key) const;
    Node operator[](std::size_t index) const { return (*this)[std::to_string(index)]; }

    bool is_null() const;
    std::vector<Node> entries() const;
    double number() const; // null is NaN
    std::vector<double> numbers() const;
    std::string text() const;
    std::string text_or(const std::string& if_null) const { return is_null() ? if_null : text(); }
    std::string json() const;

private:
    std::size_t size() const;

    const sasbayes_result* result_;
    std::string path_;
};

std::string library_version();

} // namespace cli
