#include "core/fix/advice/fix.h"

#include "core/fix/advice/fix_kinds.h"

#include <array>

namespace lockscope {

std::string DiffLine::written() const
{
    switch (change) {
    case Change::Added: return "+ " + text;
    case Change::Removed: return "- " + text;
    case Change::MovedAway: return say("- {} -- moved", text);
    case Change::MovedHere: return say("+ {} -- moved here", text);
    case Change::Same: break;
    }
    return "  " + text;
}

std::vector<Fix> adviceFor(const Diagnosis& diagnosis)
{
    std::vector<Fix> fixes;
    for (const auto& kind : advice::fixKinds()) {
        if (!kind.suits(diagnosis.pattern))
            continue;
        auto& fix = fixes.emplace_back(kind.describe());
        fix.verdict = Verdict::Untested;
        fix.reason = kind.whyUntested.empty() ? say("There is no scenario to test it on. Advice like this often fails, "
                                                    "so reproduce the incident first.")
                                              : kind.whyUntested;
    }
    return fixes;
}

} // namespace lockscope
