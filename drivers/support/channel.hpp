#pragma once

#include <cmath>
#include <optional>
#include <string>

namespace hotloop {

// One end of a socket that carries messages, which are texts without a NUL.
class Channel {
 public:
  // Takes the socket over.
  explicit Channel(int socket) : socket_(socket) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() { close(); }

  // A reader that has gone shows in receive().
  void send(std::string message) const;
  // Unlike close(), this reaches the other end even if a fork has a copy of this one.
  void stop_sending() const;

  // Nothing if the other end is closed, or stays silent for that many seconds.
  std::optional<std::string> receive(double seconds = HUGE_VAL);

  // Keeps the socket open across exec, and returns its number.
  [[nodiscard]] int bequeath() const;

  [[nodiscard]] bool is_closed() const { return socket_ < 0; }
  void close();

 private:
  int socket_;
  std::string unread_;
};

}  // namespace hotloop
