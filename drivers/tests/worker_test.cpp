// The supervisor of child processes.
#include "drivers/support/worker.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>

#include "drivers/support/error.hpp"

namespace hotloop {
namespace {

using End = Worker::End;

[[noreturn]] void hang() {
  for (;;) pause();
}

End end_of(const Worker::Work& work, double patience = 60) {
  Worker worker(work, Worker::quiet);
  worker.patience = patience;
  worker.start();
  while (worker.receive()) continue;
  return worker.end();
}

// Answers with the number of requests that this process has had, and the request.
void count_requests(Supervisor& supervisor) {
  for (int count = 1; const auto request = supervisor.receive(); ++count) {
    if (*request == "crash") std::raise(SIGSEGV);
    if (*request == "hang") hang();
    supervisor.send(std::to_string(count) + *request);
  }
}

void send_id_and_hang(Supervisor& supervisor) {
  supervisor.send(std::to_string(getpid()));
  hang();
}

// An orphan may wait to be reaped.
bool is_gone(const std::string& id) {
  std::string line;
  std::getline(std::ifstream("/proc/" + id + "/stat"), line);
  return line.empty() || line.find(") Z ") != std::string::npos;
}

TEST(Worker, CarriesMessagesOfAnyLength) {
  Worker worker(count_requests, Worker::quiet);
  const std::string large(3'000'000, 'x');
  EXPECT_EQ(worker.ask(""), "1");
  EXPECT_TRUE(worker.ask(large) == "2" + large);
  worker.dismiss();
  EXPECT_EQ(worker.end().kind, End::done);
}

TEST(Worker, TakesTurnsWithOthersAndEndsWithoutThem) {
  Worker first(count_requests, Worker::quiet);
  Worker second(count_requests, Worker::quiet);
  EXPECT_EQ(first.ask("a"), "1a");
  EXPECT_EQ(second.ask("b"), "1b");
  first.patience = 60;
  first.dismiss();
  EXPECT_EQ(first.end().kind, End::done);
  EXPECT_EQ(second.ask("b"), "2b");
}

TEST(Worker, StartsAfreshAfterACrashOrAHang) {
  Worker worker(count_requests, Worker::quiet);
  for (const auto& [fault, kind] : {std::pair("crash", End::crash), {"hang", End::hang}}) {
    worker.patience = 60;
    EXPECT_EQ(worker.ask("a"), "1a");
    if (kind == End::hang) worker.patience = 0.05;
    EXPECT_FALSE(worker.ask(fault));
    EXPECT_FALSE(worker.receive());
    EXPECT_EQ(worker.end().kind, kind);
  }
}

TEST(Worker, TellsHowItEnded) {
  const auto expect = [](End::Kind kind, const char* how, void (*work)()) {
    const End end = end_of([&](Supervisor&) { work(); }, kind == End::hang ? 0.05 : 60);
    EXPECT_EQ(end.kind, kind) << how;
    EXPECT_EQ(end.how, how);
    EXPECT_EQ(end.story, how);
  };
  expect(End::done, "finished", [] {});
  expect(End::exit, "exited with status 0", [] { std::_Exit(0); });
  expect(End::exit, "exited with status 3", [] { std::_Exit(3); });
  expect(End::crash, "crashed (Aborted) with signal 6", [] { std::abort(); });
  expect(End::crash, "crashed (Killed) with signal 9, perhaps for lack of memory",
         [] { std::raise(SIGKILL); });
  expect(End::crash, "threw an exception: odd", [] { throw std::logic_error("odd"); });
  expect(End::crash, "threw an exception", [] { throw 1; });
  expect(End::refusal, "no", [] { throw Refusal("no"); });
  expect(End::refusal, "out of memory", [] { throw std::bad_alloc(); });
  expect(End::hang, "hung, and was stopped after 0.05 s", [] { hang(); });
}

TEST(Worker, DeliversWhatWasSentBeforeItsEnd) {
  const auto work = [](Supervisor& supervisor) {
    for (const char* message : {"a", "b"}) supervisor.send(message);
    std::abort();
  };
  Worker worker(work, Worker::quiet);
  worker.start();
  siginfo_t ended{};
  waitid(P_ALL, 0, &ended, WEXITED | WNOWAIT);
  EXPECT_EQ(worker.receive(), "a");
  EXPECT_EQ(worker.receive(), "b");
  EXPECT_FALSE(worker.receive());
  EXPECT_EQ(worker.end().kind, End::crash);
}

TEST(Worker, NamesTheLastCallAndKeepsWhatItPrinted) {
  for (const bool in_call : {true, false}) {
    const End end = end_of([&](Supervisor& supervisor) {
      supervisor.begin_call("f()", 60);
      std::puts("earlier");
      if (!supervisor.end_call()) return;
      supervisor.begin_call("g()", 60);
      if (!in_call && supervisor.end_call()) return;
      std::fputs("last ", stdout);
      std::fputs("words", stderr);
      std::_Exit(1);
    });
    EXPECT_EQ(end.story, in_call ? "g(): it exited with status 1"
                                 : "g(): afterwards, the process exited with status 1");
    EXPECT_EQ(end.output, "last words");
  }
}

TEST(Worker, HoldsACallToItsOwnTime) {
  const auto stuck = [](Supervisor& supervisor) {
    supervisor.begin_call("f()", 0.05);
    hang();
  };
  EXPECT_EQ(end_of(stuck, HUGE_VAL).story, "f(): it hung, and was stopped after 0.05 s");
  const auto slow = [](Supervisor& supervisor) {
    supervisor.begin_call("f()", 60);
    usleep(1'000'000);
  };
  EXPECT_EQ(end_of(slow, 0.5).kind, End::done);
}

TEST(Worker, DoesNotHangWhileItBeats) {
  const auto busy = [](Supervisor& supervisor) {
    for (int beat = 0; beat < 120; ++beat) {
      usleep(10'000);
      supervisor.beat();
    }
  };
  EXPECT_EQ(end_of(busy, 0.5).kind, End::done);
}

TEST(Worker, HangsWithAClosedChannelToo) {
  const auto work = [](Supervisor& supervisor) {
    supervisor.close();
    hang();
  };
  EXPECT_EQ(end_of(work, 0.05).kind, End::hang);
}

TEST(Worker, HasEndedThoughItsOwnChildHoldsTheChannel) {
  const auto work = [](Supervisor& supervisor) {
    if (fork() == 0) supervisor.receive();
    std::_Exit(4);
  };
  EXPECT_EQ(end_of(work).how, "exited with status 4");
}

TEST(Worker, OutlivesNeitherItsObjectNorItsSupervisor) {
  std::optional<Worker> worker(std::in_place, send_id_and_hang, Worker::quiet);
  std::string id = worker->ask("").value_or("self");
  ASSERT_FALSE(is_gone(id));
  worker.reset();
  EXPECT_TRUE(is_gone(id));

  const auto supervise_and_die = [](Supervisor& supervisor) {
    Worker inner(send_id_and_hang, Worker::quiet);
    supervisor.send(inner.ask("").value_or("self"));
    std::raise(SIGKILL);
  };
  id = Worker(supervise_and_die, Worker::quiet).ask("").value_or("self");
  for (int nap = 0; nap < 6000 && !is_gone(id); ++nap) usleep(10'000);
  EXPECT_TRUE(is_gone(id));
}

TEST(Worker, CanStartATeamAfterItsSupervisorHas) {
  const auto team = [] {
    int threads = 0;
#pragma omp parallel num_threads(2) reduction(+ : threads)
    ++threads;
    return std::to_string(threads);
  };
  const std::string threads = team();
  Worker worker([&](Supervisor& supervisor) { supervisor.send(team()); }, Worker::quiet);
  worker.patience = 60;
  EXPECT_EQ(worker.ask(""), threads);
}

}  // namespace
}  // namespace hotloop
