// Threads that share out a loop.
#pragma once

#include <functional>
#include <memory>

namespace bf::batch {

// For use by one thread at a time. A forked child starts threads of its own.
class Pool {
  public:
    // `threads` includes the caller's.
    explicit Pool(int threads);
    ~Pool();
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    // Calls `body`, which must not throw, once for each number below `count`.
    void for_each(int count, const std::function<void(int)>& body);

  private:
    class Crew;

    void abandon_if_forked();

    int threads_;
    long process_;
    std::unique_ptr<Crew> crew_;
};

}  // namespace bf::batch
