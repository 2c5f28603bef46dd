#include "library.hpp"

namespace cli {

void throw_if_failed(sasbayes_status status, const char* message) {
    if (status == SASBAYES_OUT_OF_MEMORY || status == SASBAYES_INTERNAL_ERROR) {
        throw std::runtime_error(message);
    }
    if (status < 0) {
        throw Refusal(message);
    }
}

Node Node::operator[](const std::string& key) const {
    Node child = *this;
    child.path_ += '/' + key;
    return child;
}

bool Node::is_null() const {
    int kind = SASBAYES_VALUE_MISSING;
    call(sasbayes_result_kind, result_, path_.c_str(), &kind, nullptr);
    return kind == SASBAYES_VALUE_NULL;
}

std::size_t Node::size() const {
    return query<std::size_t>(sasbayes_result_kind, result_, path_.c_str(), nullptr);
}

std::vector<Node> Node::entries() const {
    std::vector<Node> nodes;
    for (std::size_t index = 0, count = size(); index < count; ++index) {
        nodes.push_back((*this)[index]);
    }
    return nodes;
}

double Node::number() const {
    return query<double>(sasbayes_result_number, result_, path_.c_str());
}

std::vector<double> Node::numbers() const {
    std::vector<double> values(size());
    if (!values.empty()) {
        call(sasbayes_result_numbers, result_, path_.c_str(), values.size(), values.data());
    }
    return values;
}

std::string Node::text() const {
    return query<const char*>(sasbayes_result_text, result_, path_.c_str());
}

std::string Node::json() const {
    return make<char>(sasbayes_result_to_json, result_, path_.c_str()).get();
}

std::string library_version() {
    int major = 0;
    int minor = 0;
    int patch = 0;
    sasbayes_version(&major, &minor, &patch);
    return std::to_string(major) + '.' + std::to_string(minor) + '.' + std::to_string(patch);
}

} // namespace cli
