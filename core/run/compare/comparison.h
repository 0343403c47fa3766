#pragma once

#include "core/base/model/recording.h"
#include "core/server/workbench.h"

/// Two runs side by side: before and after a change, or at two isolation levels, or on two servers.
namespace lockscope {

struct RunSummary {
    struct Line {
        std::string statement; ///< With its session.
        std::string result;
        std::string rows;
        Strings held; ///< By its session, once the server had settled.
    };

    std::string server;
    std::string outcome; ///< A few words on the whole run.
    bool wentWrong = false;
    bool waited = false;
    std::string isolation;
    std::vector<Line> lines;
};

/// A step of either run or of both. The numbers are positions in the runs' lines, or -1.
struct ComparedStep {
    int left = -1;
    int right = -1;
    bool differs = true;
};

const Strings& isolationLevels();

/// Replays the scenario with every session starting at the level. Without one, the server's default holds.
RunSummary summarizeRun(Workbench& bench, const Scenario& scenario, const std::string& isolation = {});

/// Pairs the steps that the runs share, in order.
std::vector<ComparedStep> compareRuns(const RunSummary& left, const RunSummary& right);

} // namespace lockscope
