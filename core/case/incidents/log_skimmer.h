#pragma once

#include "core/fix/advice/triage.h"
#include "core/input/report/parser.h"

#include <deque>
#include <future>

namespace lockscope {

/// Feeds a long log to its parser, but for the stretches whose deadlocks only add to the counts of known groups.
/// To find that out, it cuts the log between deadlocks and outlines the stretches side by side.
class LogSkimmer {
public:
    /// The parser has to add its deadlocks to this triage.
    LogSkimmer(ReportParser& parser, Triage& triage) : m_parser(parser), m_triage(triage) {}

    /// These throw what the parser throws.
    void feed(std::string_view piece);
    void finish();

private:
    struct Stretch {
        std::string text;
        std::vector<Triage::Sighting> sightings;
        std::optional<int> lines; ///< Nothing if it could not be outlined.
    };

    static Stretch outline(std::string text);
    void takeAllBut(std::size_t count);

    ReportParser& m_parser;
    Triage& m_triage;
    std::string m_text;
    bool m_atBoundary = true; ///< That text starts between two deadlocks.
    std::deque<std::future<Stretch>> m_stretches;
};

} // namespace lockscope
