#include "core/crew.hpp"

#include <memory>

#include "core/counter.hpp"

namespace hotloop::kernels {

struct alignas(kCacheLine) Crew::Shifts {
  std::atomic<Index> ended{0};
};

struct alignas(kCacheLine) Crew::Seat {
  // A part moves the count on three times: when it is offered, taken and done.
  static constexpr std::int32_t kCycle = 3;

  static std::int32_t next_rest(std::int32_t count) {
    return (count + kCycle - 1) / kCycle * kCycle;
  }

  void run_if_offered(std::int32_t seen, Index seat) {
    if (seen % kCycle != 1 || !count.advance_from(seen)) return;
    function(context, seat);
    count.advance();
  }

  Counter count;
  Function function = nullptr;
  const void* context = nullptr;
};

Crew::Crew(Arena& arena, Index most_seats)
    : shifts_(arena.take<Shifts>(1)), seats_(arena.take<Seat>(most_seats)) {
  if (shifts_ == nullptr) return;
  std::construct_at(shifts_);
  std::uninitialized_default_construct_n(seats_, most_seats);
}

void Crew::offer(Index seats, Function function, const void* context) const {
  for (Index seat = 1; seat < seats; ++seat) {
    seats_[seat].function = function;
    seats_[seat].context = context;
    seats_[seat].count.advance();
  }
  function(context, 0);
  for (Index seat = 1; seat < seats; ++seat) {
    seats_[seat].run_if_offered(seats_[seat].count.value(), seat);
  }
  for (Index seat = 1; seat < seats; ++seat) {
    seats_[seat].count.await(Seat::next_rest(seats_[seat].count.value()));
  }
}

void Crew::help(Index shift, Index seat) const {
  Seat& own = seats_[seat];
  while (true) {
    const std::int32_t seen = own.count.value();
    if (shifts_->ended > shift) return;
    own.run_if_offered(seen, seat);
    own.count.await(Seat::next_rest(seen) + 1);
  }
}

void Crew::dismiss(Index seats) const {
  ++shifts_->ended;
  for (Index seat = 1; seat < seats; ++seat) seats_[seat].count.advance(Seat::kCycle);
}

}  // namespace hotloop::kernels
