#include "drivers/support/channel.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

namespace hotloop {

void Channel::send(std::string message) const {
  message += '\0';
  for (std::string_view rest = message; !rest.empty();) {
    const ssize_t sent = ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return;
    rest.remove_prefix(std::max<ssize_t>(sent, 0));
  }
}

void Channel::stop_sending() const { shutdown(socket_, SHUT_WR); }

std::optional<std::string> Channel::receive(double seconds) {
  for (std::size_t searched = 0; !is_closed();) {
    if (const std::size_t end = unread_.find('\0', searched); end != std::string::npos) {
      std::string message = unread_.substr(0, end);
      unread_.erase(0, end + 1);
      return message;
    }
    searched = unread_.size();
    pollfd watched{socket_, POLLIN, 0};
    const int ready =
        poll(&watched, 1, std::isinf(seconds) ? -1 : static_cast<int>(std::ceil(seconds * 1000)));
    if (ready == 0) break;
    if (ready < 0) continue;
    std::array<char, 4096> bytes;
    const ssize_t count = read(socket_, bytes.data(), bytes.size());
    if (count > 0) {
      unread_.append(bytes.data(), count);
    } else if (count == 0 || errno != EINTR) {
      close();
    }
  }
  return std::nullopt;
}

int Channel::bequeath() const {
  fcntl(socket_, F_SETFD, 0);
  return socket_;
}

void Channel::close() {
  if (!is_closed()) ::close(std::exchange(socket_, -1));
}

}  // namespace hotloop
