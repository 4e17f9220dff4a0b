// Times LAPACK's names in two builds by turns, at sizes where the cost of a call shows.
#include <dlfcn.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <functional>
#include <random>
#include <string>
#include <vector>

namespace {

constexpr int kTurns = 40;
constexpr double kSliceSeconds = 2.5e-4;

// `call(routine, matrix, b)` works on fresh copies.
template <class T>
struct Case {
  std::string routine;
  int n;
  int nrhs;
  std::function<int(void*, T*, T*)> call;
};

long preemptions() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_nivcsw;
}

// The time in the second library over that in the first: the median of undisturbed turns A B B A.
template <class T>
void compare(const Case<T>& one, void* const (&libraries)[2]) {
  const std::size_t n = one.n;
  std::mt19937 random(1);
  std::uniform_real_distribution<T> entry(-0.5, 0.5);
  std::vector<T> input(n * (n + one.nrhs));
  for (T& value : input) value = entry(random);
  for (std::size_t i = 0; i < n && !one.routine.ends_with("getrf_"); ++i) input[i * (n + 1)] += n;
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
        if (one.call(routine, a, a + n * n) != 0) std::abort();
      }
      spent += std::chrono::steady_clock::now() - start;
    }
    return spent.count() / static_cast<double>(calls);
  };
  std::vector<std::pair<double, double>> turns;  // ratio, and the first library's time
  while (turns.size() < kTurns) {
    const long before = preemptions();
    double times[2] = {};
    for (const int library : {0, 1, 1, 0}) times[library] += seconds_per_call(library) / 2;
    if (preemptions() == before) turns.emplace_back(times[1] / times[0], times[0]);
  }
  std::ranges::sort(turns);
  const auto [ratio, seconds] = turns[kTurns / 2];
  std::printf("%s %d %d %.1f %.4f\n", one.routine.c_str(), one.n, one.nrhs, seconds * 1e9, ratio);
}

template <class... Arguments>
int call(void* routine, Arguments... arguments) {
  int info = 0;
  reinterpret_cast<void (*)(Arguments..., int*, std::size_t)>(routine)(arguments..., &info, 1);
  return info;
}

template <class T>
void compare_all(const std::string& letter, void* const (&libraries)[2]) {
  for (const int n : {3, 8, 13, 24, 33, 48, 64, 100, 200}) {
    std::vector<int> pivots(n);
    const auto potrf = [&](void* routine, T* a, T*) { return call(routine, "L", &n, a, &n); };
    const auto getrf = [&](void* routine, T* a, T*) {
      return call(routine, &n, &n, a, &n, pivots.data());
    };
    compare<T>({letter + "potrf_", n, 0, potrf}, libraries);
    compare<T>({letter + "getrf_", n, 0, getrf}, libraries);
    for (const int nrhs : {1, 16}) {
      const auto potrs = [&](void* routine, T* a, T* b) {
        return call(routine, "L", &n, &nrhs, a, &n, b, &n);
      };
      compare<T>({letter + "potrs_", n, nrhs, potrs}, libraries);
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
  compare_all<double>("d", libraries);
  compare_all<float>("s", libraries);
}
