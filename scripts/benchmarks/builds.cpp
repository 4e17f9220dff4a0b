// Times the kernels of two builds by turns, from sizes where the cost of a call shows to those that
// go by panels.
#include <dlfcn.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <random>
#include <string>
#include <vector>

namespace {

constexpr int kTurns = 40;
constexpr double kSliceSeconds = 2.5e-4;
// A longer call is always interrupted, and gets fewer turns.
constexpr double kLongSeconds = 2e-3;
constexpr int kLongTurns = 7;

// `call(routine, copy)` works on fresh copies of the input.
template <class T>
struct Call {
  std::string routine;
  int n;
  int nrhs;
  std::vector<T> input;
  std::function<std::int64_t(void*, T*)> call;
};

template <class T>
std::vector<T> random_values(std::size_t count) {
  std::mt19937 random(1);
  std::uniform_real_distribution<T> entry(-0.5, 0.5);
  std::vector<T> values(count);
  for (T& value : values) value = entry(random);
  return values;
}

long preemptions() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_nivcsw;
}

// The time in the second library over that in the first: the median of undisturbed turns A B B A.
template <class T>
void compare(const Call<T>& one, void* const (&libraries)[2]) {
  const std::vector<T>& input = one.input;
  const std::size_t copies = std::max<std::size_t>(16384 / (input.size() * sizeof(T)), 1);
  std::vector<T> work(copies * input.size());

  const auto seconds_per_call = [&](int library) {
    void* routine = dlsym(libraries[library], one.routine.c_str());
    std::chrono::duration<double> spent{};
    std::size_t calls = 0;
    for (; spent.count() < kSliceSeconds; calls += copies) {
      for (std::size_t k = 0; k < copies; ++k) std::ranges::copy(input, &work[k * input.size()]);
      const auto start = std::chrono::steady_clock::now();
      for (T* a = work.data(); a < work.data() + work.size(); a += input.size()) {
        if (one.call(routine, a) != 0) std::abort();
      }
      spent += std::chrono::steady_clock::now() - start;
    }
    return spent.count() / static_cast<double>(calls);
  };
  std::vector<std::pair<double, double>> turns;  // ratio, and the first library's time
  for (bool is_long = false; std::ssize(turns) < (is_long ? kLongTurns : kTurns);) {
    const long before = preemptions();
    double times[2] = {};
    for (const int library : {0, 1, 1, 0}) times[library] += seconds_per_call(library) / 2;
    is_long = times[0] > kLongSeconds;
    if (is_long || preemptions() == before) turns.emplace_back(times[1] / times[0], times[0]);
  }
  std::ranges::sort(turns);
  const auto [ratio, seconds] = turns[turns.size() / 2];
  std::printf("%s %d %d %.1f %.4f\n", one.routine.c_str(), one.n, one.nrhs, seconds * 1e9, ratio);
}

template <class... Arguments>
int call(void* routine, Arguments... arguments) {
  int info = 0;
  reinterpret_cast<void (*)(Arguments..., int*, std::size_t)>(routine)(arguments..., &info, 1);
  return info;
}

// A dominant matrix, followed by its right-hand sides.
template <class T>
std::vector<T> dominant_system(std::size_t n, std::size_t nrhs) {
  std::vector<T> values = random_values<T>(n * (n + nrhs));
  for (std::size_t i = 0; i < n; ++i) values[i * (n + 1)] += n;
  return values;
}

template <class T>
void compare_dense(const std::string& letter, void* const (&libraries)[2]) {
  for (const int n : {3, 8, 13, 24, 33, 48, 64, 100, 200, 333, 700, 2000}) {
    const std::size_t entries = static_cast<std::size_t>(n) * n;
    std::vector<int> pivots(n);
    const auto potrf = [&](void* routine, T* a) { return call(routine, "L", &n, a, &n); };
    const auto getrf = [&](void* routine, T* a) {
      return call(routine, &n, &n, a, &n, pivots.data());
    };
    compare<T>({letter + "potrf_", n, 0, dominant_system<T>(n, 0), potrf}, libraries);
    compare<T>({letter + "getrf_", n, 0, random_values<T>(entries), getrf}, libraries);
    for (const int nrhs : {1, 16}) {
      const auto potrs = [&](void* routine, T* a) {
        return call(routine, "L", &n, &nrhs, a, &n, a + entries, &n);
      };
      compare<T>({letter + "potrs_", n, nrhs, dominant_system<T>(n, nrhs), potrs}, libraries);
    }
  }
}

// Here n counts boxes, and nrhs species.
template <class T>
void compare_positions(const std::string& name, void* const (&libraries)[2]) {
  using Advance =
      std::int64_t(std::int64_t, const int*, const int*, std::int64_t, const T*, T, const T*, T*);
  for (const int boxes : {27, 1728}) {
    const std::vector<int> counts(boxes, 18);
    const std::vector<int> species(64 * counts.size(), 0);
    const std::vector<T> masses(3, 2);
    const std::vector<T> p = random_values<T>(3 * species.size());
    for (const int kinds : {1, 3}) {
      const auto advance = [&](void* routine, T* r) {
        return reinterpret_cast<Advance*>(routine)(boxes, counts.data(), species.data(), kinds,
                                                   masses.data(), 1, p.data(), r);
      };
      compare<T>({name, boxes, kinds, p, advance}, libraries);
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return std::fputs("give two libhotloop_lapack.so\n", stderr), 2;
  cpu_set_t here;
  CPU_ZERO(&here);
  CPU_SET(sched_getcpu(), &here);
  sched_setaffinity(0, sizeof here, &here);
  void* libraries[2] = {};
  for (const int i : {0, 1}) {
    // Each in a namespace of its own, or both would use the first one's libhotloop.so.
    libraries[i] = dlmopen(LM_ID_NEWLM, argv[i + 1], RTLD_NOW);
    if (libraries[i] == nullptr) return std::fprintf(stderr, "%s\n", dlerror()), 2;
  }
  compare_dense<double>("d", libraries);
  compare_dense<float>("s", libraries);
  compare_positions<double>("hotloop_advance_position_f64", libraries);
  compare_positions<float>("hotloop_advance_position_f32", libraries);
}
