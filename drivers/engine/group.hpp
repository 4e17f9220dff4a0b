// The processes that run a benchmark at the same time.
#pragma once

#include <functional>

namespace hotloop {

class Group {
 public:
  using Work = std::function<void()>;

  virtual ~Group() = default;

  // Runs `timed` once, while every other process is in its own `timed` or repeats its `load`.
  void together(const Work& load, const Work& timed) {
    meet(true, load);
    timed();
    meet(true, load);
  }

  // Repeats `load` until no process has anything left to time. Each must end with this, so that
  // they need not agree on how often they call together().
  void keep_company(const Work& load) {
    while (meet(false, load)) continue;
  }

 private:
  // Repeats `load` until every process has come here. True if any of them is `timing`.
  virtual bool meet(bool timing, const Work& load) = 0;
};

// The group of plain `hotloop`, which never has to wait.
inline Group& alone() {
  static class : public Group {
    bool meet(bool timing, const Work& /*load*/) override { return timing; }
  } group;
  return group;
}

}  // namespace hotloop
