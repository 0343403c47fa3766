#include "core/search/changes/causes.h"

#include "core/sql/fingerprint.h"

namespace lockscope::changes {

std::vector<Kind> kindsOf(const load::LoadResult& result, const Catalog& catalog)
{
    return mapped(result.groups, [&](const DeadlockGroup& group) {
        const auto& example = result.met.at(static_cast<std::size_t>(group.examples.front())).report;
        Kind kind{Kind::Source::Load, group, diagnose(example, catalog).title, example};
        // A report shows a trigger's statement in the place of the application's.
        for (const auto& member : example.transactions)
            if (!member.logged.sent.empty())
                addOnce(kind.group.statements, sql::fingerprint(member.logged.sent));
        return kind;
    });
}

Kind kindOf(const scan::Finding& finding)
{
    Kind kind{
        Kind::Source::Scan, {finding.cause.pattern, {}, finding.tables}, finding.cause.title, {}, finding.scenario};
    for (const auto& statement : finding.statements)
        addOnce(kind.group.statements, sql::fingerprint(statement));
    return kind;
}

std::size_t Cause::countIn(Kind::Source source) const
{
    std::size_t count = 0;
    for (const auto& kind : kinds)
        count += kind.source == source ? kind.group.count : 0;
    return count;
}

bool Cause::hasWaited(const std::string& fingerprint) const
{
    return std::ranges::any_of(kinds, [&](const Kind& kind) { return has(kind.group.statements, fingerprint); });
}

std::vector<Cause> gatherCauses(std::vector<Kind> kinds)
{
    std::vector<Cause> causes;
    for (auto& kind : kinds) {
        Cause joined{.tables = kind.group.tables};
        for (auto& cause : causes) {
            if (!cause.concerns(kind.group.tables))
                continue;
            std::ranges::move(cause.kinds, std::back_inserter(joined.kinds));
            for (const auto& table : cause.tables)
                addOnce(joined.tables, table);
        }
        std::erase_if(causes, [&](const Cause& each) { return each.concerns(kind.group.tables); });
        joined.kinds.push_back(std::move(kind));
        causes.push_back(std::move(joined));
    }
    for (auto& cause : causes) {
        std::ranges::sort(cause.tables);
        std::ranges::stable_sort(cause.kinds, {},
                                 [](const Kind& kind) { return std::pair(kind.source, SIZE_MAX - kind.group.count); });
    }
    std::ranges::stable_sort(causes, std::greater(), [](const Cause& cause) {
        return std::pair(cause.countIn(Kind::Source::Reported), cause.countIn(Kind::Source::Load));
    });
    return causes;
}

} // namespace lockscope::changes
