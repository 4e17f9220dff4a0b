// A slice is what one contender times in one turn: whole batches of calls, for about a millisecond.
#pragma once

#include <map>
#include <string>

#include "drivers/support/json.hpp"
#include "validate/array.hpp"

namespace hotloop {

struct SliceRequest {
  // It ends with the batch that reaches either.
  double seconds = 1e-3;
  Index calls = INT64_MAX;
  bool warms_up = true;
};

struct Slice {
  Index calls = 0;
  double seconds = 0;
  bool is_disturbed = false;
  // Under the names that a row gives them: the clock speed, and the others for one call.
  std::map<std::string, double> figures{};
  double transfer_seconds = 0;  // to and from a GPU. They are not timed, but count as its length

  [[nodiscard]] double length() const { return seconds + transfer_seconds; }
};

inline void to_json(Json& json, const SliceRequest& request) {
  json = {request.seconds, request.calls, request.warms_up};
}

inline void from_json(const Json& json, SliceRequest& request) {
  request = {json[0], json[1], json[2]};
}

inline void to_json(Json& json, const Slice& slice) {
  json = {slice.calls, slice.seconds, slice.is_disturbed, slice.figures, slice.transfer_seconds};
}

inline void from_json(const Json& json, Slice& slice) {
  slice = {json[0], json[1], json[2], json[3], json[4]};
}

}  // namespace hotloop
