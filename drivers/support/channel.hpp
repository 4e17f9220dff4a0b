#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "drivers/support/json.hpp"

namespace hotloop {

// One end of a socket that carries messages: all of them texts without a NUL, or all JSON objects.
class Channel {
 public:
  Channel() = default;
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() { close(); }

  // Takes the socket over.
  void open(int socket) { socket_ = socket; }

  // A reader that has gone shows in receive().
  void send(const Json& message) const;
  void send_text(std::string message) const;

  // Nothing if the other end is closed, or stays silent for that many seconds.
  std::optional<Json> receive(double seconds = HUGE_VAL);
  std::optional<std::string> receive_text(double seconds);

  [[nodiscard]] bool is_closed() const { return socket_ < 0; }
  void close();

 private:
  int socket_ = -1;
  std::string unread_;
};

}  // namespace hotloop
