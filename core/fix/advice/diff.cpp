#include "core/fix/advice/diff.h"

#include <dtl/dtl.hpp>

namespace lockscope {

std::vector<DiffLine> diffLines(const std::string& session, const Strings& before, const Strings& after)
{
    dtl::Diff<std::string> diff(before, after);
    diff.compose();
    auto lines = mapped(diff.getSes().getSequence(), [&](const auto& edit) {
        const auto type = edit.second.type;
        return DiffLine{type == dtl::SES_ADD      ? Change::Added
                        : type == dtl::SES_DELETE ? Change::Removed
                                                  : Change::Same,
                        session, squeeze(edit.first)};
    });
    // In each run of changes, what goes stands above what comes.
    for (auto first = lines.begin(); first != lines.end();) {
        const auto last = std::ranges::find(first, lines.end(), Change::Same, &DiffLine::change);
        std::stable_partition(first, last, [](const DiffLine& line) { return line.change == Change::Removed; });
        first = last == lines.end() ? last : last + 1;
    }
    for (auto& gone : lines) {
        auto* again = gone.change != Change::Removed ? nullptr : findIf(lines, [&](const DiffLine& each) {
            return each.change == Change::Added && each.text == gone.text;
        });
        if (again)
            std::tie(gone.change, again->change) = std::pair(Change::MovedAway, Change::MovedHere);
    }
    return lines;
}

} // namespace lockscope
