#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace hotloop {

using Json = nlohmann::ordered_json;

// Strict: NaN and infinity become null, and bytes that are not UTF-8 become U+FFFD.
inline std::string to_text(const Json& value, int indent = 2) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace hotloop
