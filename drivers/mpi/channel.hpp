#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "drivers/support/json.hpp"

namespace hotloop {

// One end of a socket that carries a JSON object per line.
class Channel {
 public:
  Channel() = default;
  explicit Channel(int socket) : socket_(socket) {}

  // A reader that has gone shows in receive().
  void send(const Json& message) const;

  // Nothing if the other end is closed, or stays silent for that many seconds.
  std::optional<Json> receive(double seconds = HUGE_VAL);

  [[nodiscard]] bool is_closed() const { return socket_ < 0; }
  void close();

 private:
  int socket_ = -1;
  std::string unread_;
};

}  // namespace hotloop
