#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace lockscope::bench {

template <typename Work>
double millisecondsOf(Work work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> samples)
{
    std::ranges::sort(samples);
    return samples.at(samples.size() / 2);
}

} // namespace lockscope::bench
