#include "drivers/mpi/world.hpp"

#include <mpi.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <climits>
#include <numeric>
#include <thread>

#include "drivers/machine/facts.hpp"
#include "drivers/support/error.hpp"
#include "drivers/support/stopwatch.hpp"
#include "drivers/support/text.hpp"

namespace hotloop {
namespace {

MPI_Comm node_ranks = MPI_COMM_NULL;

// Sleeps between looks, because MPI_Wait would spin on a core that is being measured.
void complete(MPI_Request& request, double patience) {
  using namespace std::chrono;
  duration<double> waited = 0s;
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && done == 0;) {
    if (waited.count() > patience) {
      World::abort(fmt::format("another rank has not answered for {:g} s", patience));
    }
    const auto nap = std::clamp<duration<double>>(waited / 20, 100us, 5ms);
    const duration<double> slept(seconds_taken([&] { std::this_thread::sleep_for(nap); }));
    waited += std::min<duration<double>>(slept, 1s);  // longer, and the job was suspended
  }
}

// Spins, since the message is timed.
void hurry(MPI_Request& request, const std::string& node) {
  using namespace std::chrono;
  constexpr seconds kPatience = 60s;
  const auto start = steady_clock::now();
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && done == 0;) {
    if (steady_clock::now() - start < kPatience) continue;
    World::abort(fmt::format("its link to {} has passed no message for a minute", node));
  }
}

int count_of(std::span<const double> values) {
  if (values.size() > INT_MAX) World::abort("a message exceeds 16 GiB; use more ranks");
  return static_cast<int>(values.size());
}

std::optional<std::string> objection_to(const std::function<void()>& step) {
  try {
    step();
    return std::nullopt;
  } catch (const std::bad_alloc&) {
    return "out of memory";
  } catch (const std::exception& error) {
    return error.what();
  }
}

// Where each of several lists starts when they are laid end to end, and then where the last ends.
std::vector<int> offsets_of(const std::vector<int>& sizes) {
  if (std::accumulate(sizes.begin(), sizes.end(), 0.0) > INT_MAX) {
    World::abort("the ranks' rows exceed 2 GiB at once; ask for fewer");
  }
  std::vector<int> offsets{0};
  std::partial_sum(sizes.begin(), sizes.end(), std::back_inserter(offsets));
  return offsets;
}

template <class List>
std::vector<List> cut_at(const List& all, const std::vector<int>& offsets) {
  std::vector<List> lists;
  for (std::size_t i = 1; i < offsets.size(); ++i) {
    lists.emplace_back(all.begin() + offsets[i - 1], all.begin() + offsets[i]);
  }
  return lists;
}

}  // namespace

World::World() {
  int granted = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &node_ranks);
  MPI_Comm_rank(node_ranks, &rank_on_node);

  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> version{};
  int length = 0;
  MPI_Get_library_version(version.data(), &length);
  library = version.data();
  // What follows the version tells who built it, and where.
  library.erase(std::min(library.find_first_of(",\n"), library.size()));
}

World& World::get() {
  static World world;
  return world;
}

bool World::has_started() { return node_ranks != MPI_COMM_NULL; }

void World::finish() {
  if (!has_started()) return;
  // A launcher kills the other ranks as soon as one exits with a failure.
  static_cast<void>(get().any(false));
  MPI_Comm_free(&node_ranks);
  MPI_Finalize();
}

void World::abort(const std::string& message) {
  complain(fmt::format("rank {} on {}: {}", get().rank, node_name(), message));
  MPI_Abort(MPI_COMM_WORLD, kFailureFound);
  std::_Exit(kFailureFound);
}

void World::agree(const std::function<void()>& step) const {
  const std::optional<std::string> objection = objection_to(step);
  const std::optional<int> objector = first(objection.has_value());
  if (!objector) return;
  const std::string who = any(!objection) ? fmt::format("rank {} on {}: ", rank, node_name()) : "";
  refuse(who + objection.value_or(""), *objector);
}

void World::agree_with_root(const std::function<void()>& step) const {
  const std::optional<std::string> objection = is_root() ? objection_to(step) : std::nullopt;
  if (any(objection.has_value())) refuse(objection.value_or(""), 0);
}

void World::refuse(const std::string& message, int from) const {
  const std::string heard = broadcast(message, from);
  if (is_root()) complain(heard);
  throw JointRefusal();
}

std::optional<int> World::first(bool own) const {
  int lowest = own ? rank : size;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Iallreduce(MPI_IN_PLACE, &lowest, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD, &request);
  complete(request, patience);
  return lowest < size ? std::optional(lowest) : std::nullopt;
}

std::string World::broadcast(std::string text, int from) const {
  int length = static_cast<int>(text.size());
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibcast(&length, 1, MPI_INT, from, MPI_COMM_WORLD, &request);
  complete(request, patience);
  text.resize(length);
  MPI_Ibcast(text.data(), length, MPI_CHAR, from, MPI_COMM_WORLD, &request);
  complete(request, patience);
  return text;
}

std::vector<std::string> World::gather(const std::string& own) const {
  const int length = static_cast<int>(own.size());
  std::vector<int> lengths(is_root() ? size : 0);
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Igather(&length, 1, MPI_INT, lengths.data(), 1, MPI_INT, 0, MPI_COMM_WORLD, &request);
  complete(request, patience);
  const std::vector<int> offsets = offsets_of(lengths);
  std::string all(offsets.back(), '\0');
  MPI_Igatherv(own.data(), length, MPI_CHAR, all.data(), lengths.data(), offsets.data(), MPI_CHAR,
               0, MPI_COMM_WORLD, &request);
  complete(request, patience);
  return cut_at(all, offsets);
}

void World::send(std::span<const std::byte> bytes, int to, const std::string& node) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, to, 0, MPI_COMM_WORLD,
            &request);
  hurry(request, node);
}

void World::receive(std::span<std::byte> bytes, int from, const std::string& node) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Irecv(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, from, 0, MPI_COMM_WORLD,
            &request);
  hurry(request, node);
}

void World::exchange(const std::vector<Transfer>& transfers) const {
  std::vector<MPI_Request> requests(2 * transfers.size());
  for (int tag = 0; tag < std::ssize(transfers); ++tag) {
    const auto& [to, sent, from, received] = transfers[tag];
    MPI_Irecv(received.data(), count_of(received), MPI_DOUBLE, from, tag, MPI_COMM_WORLD,
              &requests[tag]);
    MPI_Isend(sent.data(), count_of(sent), MPI_DOUBLE, to, tag, MPI_COMM_WORLD,
              &requests[transfers.size() + tag]);
  }
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
}

void World::add_up(std::span<double> values) const {
  MPI_Allreduce(MPI_IN_PLACE, values.data(), count_of(values), MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

void World::take_largest(std::span<double> values) const {
  MPI_Allreduce(MPI_IN_PLACE, values.data(), count_of(values), MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
}

void World::share(std::vector<double>& values) const {
  int count = count_of(values);
  MPI_Bcast(&count, 1, MPI_INT, 0, MPI_COMM_WORLD);
  values.resize(count);
  MPI_Bcast(values.data(), count, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}

std::vector<std::vector<int>> World::exchange_on_node(const std::vector<int>& own) const {
  int neighbours = 0;
  MPI_Comm_size(node_ranks, &neighbours);
  const int length = static_cast<int>(own.size());
  std::vector<int> lengths(neighbours);
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Iallgather(&length, 1, MPI_INT, lengths.data(), 1, MPI_INT, node_ranks, &request);
  complete(request, patience);
  const std::vector<int> offsets = offsets_of(lengths);
  std::vector<int> all(offsets.back());
  MPI_Iallgatherv(own.data(), length, MPI_INT, all.data(), lengths.data(), offsets.data(), MPI_INT,
                  node_ranks, &request);
  complete(request, patience);
  return cut_at(all, offsets);
}

}  // namespace hotloop
