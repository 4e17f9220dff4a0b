// A struct that lists its members once, in `fields(self, visit)`, converts to and from JSON.
#pragma once

#include "drivers/support/json.hpp"

namespace hotloop {

struct IgnoresFields {
  void operator()(const char* /*key*/, const auto& /*member*/) const {}
};

template <class Struct>
concept HasFields = requires(Struct& value) {
  Struct::fields(value, IgnoresFields());
};

template <HasFields Struct>
void to_json(Json& json, const Struct& value) {
  json = Json::object();
  Struct::fields(value, [&](const char* key, const auto& member) { json[key] = member; });
}

template <HasFields Struct>
void from_json(const Json& json, Struct& value) {
  Struct::fields(value, [&](const char* key, auto& member) { json.at(key).get_to(member); });
}

}  // namespace hotloop
