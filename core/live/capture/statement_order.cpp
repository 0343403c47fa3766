#include "core/live/capture/statement_order.h"

#include "core/sql/fingerprint.h"
#include "core/sql/literal.h"

namespace lockscope {
namespace {

constexpr std::uint64_t fewestSightings = 2;

} // namespace

bool StatementOrder::learn(const std::string& before, const std::string& statement)
{
    constexpr std::size_t mostSuccessions = 5000;
    constexpr std::size_t mostPredecessors = 8;
    if (m_usualOrder.size() >= mostSuccessions)
        m_usualOrder.clear();
    const auto earlier = sql::fingerprint(before);
    const auto later = sql::fingerprint(statement);
    // A loop counts as one statement.
    if (earlier == later)
        return false;
    // A prepared statement's own text tells its constants from its values.
    if (const bool prepared = sql::isTemplate(before);
        !earlier.empty() && (prepared || m_usualOrder[earlier].text.empty()))
        m_usualOrder[earlier].text = prepared ? before : sql::withoutValues(before);
    auto& succession = m_usualOrder[later];
    ++succession.count;
    return (succession.before.size() < mostPredecessors || succession.before.contains(earlier)) &&
           ++succession.before[earlier] <= fewestSightings;
}

std::optional<std::string> StatementOrder::usuallyBefore(const std::string& fingerprint) const
{
    if (const auto succession = m_usualOrder.find(fingerprint); succession != m_usualOrder.end())
        for (const auto& [earlier, count] : succession->second.before)
            if (count >= fewestSightings && count * 10 >= succession->second.count * 9)
                return earlier;
    return std::nullopt;
}

Strings StatementOrder::usuallyBetween(const std::string& first, const std::string& last) const
{
    const auto goal = sql::fingerprint(first);
    Strings path{sql::fingerprint(last)};
    auto earlier = path.back() == goal ? goal : usuallyBefore(path.back());
    for (; earlier && *earlier != goal && !earlier->empty() && !has(path, *earlier); earlier = usuallyBefore(*earlier))
        path.push_back(*earlier);
    if (earlier != goal && !goal.empty())
        return {};
    return mapped(Strings(path.rbegin(), path.rend() - 1),
                  [this](const auto& each) { return m_usualOrder.at(each).text; });
}

RecalledStatements StatementOrder::recall(const TransactionStatements& seen) const
{
    RecalledStatements recalled;
    const auto add = [&](const std::string& text, bool deduced) {
        if (deduced)
            recalled.deduced.push_back(static_cast<int>(recalled.texts.size()));
        recalled.texts.push_back(text);
    };
    for (std::size_t i = 0; i < seen.statements.size(); ++i) {
        const auto& statement = *seen.statements[i];
        if (has(seen.gaps, i))
            for (const auto& text : usuallyBetween(i == 0 ? "" : seen.statements[i - 1]->sql, statement.sql))
                add(text, true);
        add(statement.sql, statement.deduced);
    }
    return recalled;
}

} // namespace lockscope
