// Seconds since construction, by the wall clock or by this thread's CPU time.
#pragma once

namespace bf {

class Stopwatch {
  public:
    explicit Stopwatch(bool cpu) : cpu_(cpu), start_(now()) {}

    [[nodiscard]] double seconds() const { return now() - start_; }

  private:
    [[nodiscard]] double now() const;

    bool cpu_;
    double start_;
};

}  // namespace bf
