#include "core/case/incidents/log_skimmer.h"

#include "core/input/report/outline.h"
#include "core/input/report/scan.h"

namespace lockscope {
namespace {

constexpr std::size_t stretchSize = std::size_t{256} << 10U;
constexpr std::size_t mostAtOnce = 4;

/// The start of a line near the end that surely stands between two deadlocks; `nowhere` if there is none.
std::size_t lastBoundary(std::string_view text)
{
    constexpr std::size_t searched = std::size_t{64} << 10U;
    const auto base = text.size() - std::min(text.size(), searched);
    const auto tail = text.substr(base);
    // Without banners, it is between two transactions of which the first does not wait for the second.
    std::size_t second = nowhere;
    std::size_t end = nowhere;
    int triesLeft = 6;
    for (auto lineEnd = tail.rfind('\n'); lineEnd != nowhere && lineEnd > 0 && triesLeft > 0;) {
        const auto before = tail.rfind('\n', lineEnd - 1);
        if (before == nowhere)
            break;
        const auto start = before + 1;
        const auto line = tail.substr(start, std::exchange(lineEnd, before) - start);
        if (!line.empty() && isDigit(line[0]) && contains(line, "deadlock detected, dumping"))
            return base + start;
        if (!line.starts_with("TRANSACTION "))
            continue;
        if (const auto pair = tail.substr(start, end - start); end != nowhere && !contains(pair, "***")) {
            if (parseReport(pair).deadlocks.size() == 2)
                return base + second;
            --triesLeft;
        }
        end = std::exchange(second, start);
    }
    return nowhere;
}

} // namespace

LogSkimmer::Stretch LogSkimmer::outline(std::string text)
{
    Stretch stretch{std::move(text)};
    stretch.lines = outlineDeadlocks(
        stretch.text, [&](const Deadlock& deadlock) { stretch.sightings.push_back(Triage::sight(deadlock)); });
    return stretch;
}

void LogSkimmer::takeAllBut(std::size_t count)
{
    while (m_stretches.size() > count) {
        const auto stretch = m_stretches.front().get();
        m_stretches.pop_front();
        const bool counted = stretch.lines && m_triage.addUnlessWanted(stretch.sightings);
        if (!counted)
            m_parser.feed(stretch.text);
        m_parser.skip(counted ? stretch.lines.value_or(0) : 0);
    }
}

void LogSkimmer::feed(std::string_view piece)
{
    if (m_text.append(piece).size() < stretchSize)
        return;
    auto boundary = lastBoundary(m_text);
    // When all deadlocks are on the same rows, only counting from the last boundary tells.
    if (boundary == nowhere && m_atBoundary)
        boundary = lateDeadlockStart(m_text);
    auto text = std::exchange(m_text, boundary == nowhere ? "" : m_text.substr(boundary));
    text.resize(std::min(boundary, text.size()));
    if (std::exchange(m_atBoundary, boundary != nowhere) && m_atBoundary) {
        takeAllBut(mostAtOnce - 1);
        m_stretches.push_back(std::async(std::launch::async, outline, std::move(text)));
        return;
    }
    takeAllBut(0);
    m_parser.feed(text);
    if (m_atBoundary)
        m_parser.skip(0);
}

void LogSkimmer::finish()
{
    takeAllBut(0);
    m_parser.feed(std::exchange(m_text, {}));
}

} // namespace lockscope
