#pragma once

#include "core/base/model/error.h"
#include "core/base/model/text.h"
#include "tests/bench/timing.h"

#include <cstdlib>
#include <sys/resource.h>

namespace lockscope::bench {

inline long peakMegabytes()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

/// The best of three. With its output at /dev/null, grep would stop at the first match.
inline double grepSeconds(const std::string& word, const std::string& path)
{
    const auto command = fmt::format("test \"$(grep -c {} '{}')\" -gt 0", word, path);
    std::vector<double> times(3);
    for (auto& time : times)
        time = millisecondsOf([&] {
            if (std::system(command.c_str()) != 0)
                throw Error("grep failed.");
        });
    return std::ranges::min(times) / 1000;
}

} // namespace lockscope::bench
