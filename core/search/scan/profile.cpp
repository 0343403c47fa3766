#include "core/search/scan/profile.h"

#include "core/search/scan/data_constraints.h"
#include "core/search/scan/logged_constraints.h"
#include "core/sql/literal.h"
#include "core/sql/names.h"

namespace lockscope::scan {
namespace {

constexpr std::size_t runsToLearnFrom = 8;

std::string problemWith(const trace::Transaction& run)
{
    if (run.cut || run.statements.size() > longestRun)
        return say("It has more than {} statements.", longestRun);
    if (findIf(run.statements, std::mem_fn(&trace::Statement::cut)))
        return say("One of its statements is too long to have been kept whole.");
    if (findIf(run.statements, [](const trace::Statement& each) { return sql::isTemplate(each.sql); }))
        return say("The log has a ? in the place of its values, as MariaDB writes for a bulk execute. Turn bulk "
                   "statements off in the driver while you log, or give the binary log.");
    return {};
}

/// Bytes that are no UTF-8 are a blob's, unless they stand in a name or go to a column of text.
bool hasUndecodedText(const Request& request)
{
    return std::ranges::any_of(request.lines, [](const Line& line) {
        const auto takesBytes = [](const Column& column) {
            return column.type == ColumnType::Binary || column.type == ColumnType::Other;
        };
        const auto isUndecoded = [&](const Slot& slot) {
            const std::string_view text = slot.text;
            if (!text.starts_with("x'") || isUtf8(fromHex(text.substr(2, text.size() - 3))) ||
                contains(line.expressionOf(slot), "_binary"))
                return false;
            return slot.column
                       ? slot.column->isText()
                       : !findIf(line.tables, [&](const Table* table) { return findIf(table->columns, takesBytes); });
        };
        return findIf(line.slots, isUndecoded) ||
               std::ranges::any_of(sql::namesIn(line.logged->text),
                                   [](const std::string& name) { return contains(name, "\uFFFD"); });
    });
}

/// A statement with no key of some table in its text can still meet another request there.
void noteLockedRows(Request& request, const SoloRun& solo, const Application& application)
{
    constexpr std::size_t mostOfALine = 6;
    const auto named = mapped(request.mentions(), [](const Mention& each) { return each.entity.domain; });
    for (std::size_t i = 0; i < request.lines.size(); ++i) {
        auto& line = request.lines[i];
        for (const auto& lock : solo.locks[i]) {
            const auto* table = application.catalog->table(lock.table);
            if (!table || !lock.coversRecord() || !table->isClustered(lock.index) || lock.key.fields.size() != 1 ||
                !line.keepsIdIn.empty())
                continue;
            const auto& domain = application.domains.of(soleKeyOf(*table));
            const auto& value = lock.key.fields.front();
            const bool ownRow = findIf(
                request.lines, [&](const Line& each) { return each.logged->inserts() && has(each.tables, table); });
            if (value && !domain.empty() && !has(named, domain) && !ownRow && line.alsoLocks.size() < mostOfALine)
                line.alsoLocks.push_back({domain, *value});
        }
    }
}

} // namespace

Strings Profile::statements(bool plainReads) const
{
    std::map<std::size_t, std::string> byPlace;
    for (const auto& run : runs)
        for (const auto& line : run.lines)
            if (plainReads || line.matters())
                byPlace.try_emplace(line.place, line.logged->text);
    auto texts = mapped(byPlace, [](const auto& each) { return each.second; });
    // The arguments of a procedure may name the tables of its dynamic SQL.
    for (const auto& run : runs)
        for (const auto& line : run.lines)
            if (line.logged->verb == sql::Verb::Call)
                addOnce(texts, line.logged->text);
    return texts;
}

Profile makeProfile(const trace::Template& shape, const Application& application)
{
    Profile profile{.shape = &shape, .reach = {std::vector<LockedTables>(shape.statements.size()), shape.repeated}};
    for (const auto& sample : shape.samples) {
        if (const auto problem = problemWith(sample.transaction); !problem.empty())
            profile.problem = problem;
        else if (auto request = makeRequest(sample, *application.catalog, application.domains); !request.lines.empty())
            profile.runs.push_back(std::move(request));
    }
    // A plain read keeps its metadata lock to the end of its transaction, and LOCK TABLES waits for that.
    for (auto& run : profile.runs)
        for (auto& line : run.lines)
            line.locks |= !run.autocommits() && findIf(line.tables, [&](const Table* table) {
                return containsName(application.lockedWhole, table->name);
            });
    const auto hasRawBytes = [](const trace::Run& run) {
        return has(mapped(run.transaction.statements, &trace::Statement::hadRawBytes), true);
    };
    if (findIf(shape.samples, hasRawBytes) && findIf(profile.runs, hasUndecodedText))
        profile.problem =
            say("It has text that is not UTF-8. Name the log's encoding with --encoding, or in the open dialog.");
    else if (!profile.runs.empty())
        profile.leftOut = std::exchange(profile.problem, {});
    else if (profile.problem.empty())
        profile.problem = say("The log shows all its statements failing.");
    std::ranges::stable_sort(profile.runs, {}, [](const Request& run) {
        std::size_t slots = 0;
        for (const auto& line : run.lines)
            slots += 1 + line.slots.size();
        return slots;
    });
    constrainByLog(profile.runs, application.domains);
    // Runs differ in their isolation and in the lengths of their lists.
    std::set<std::tuple<std::size_t, bool, std::size_t>> seen;
    for (const auto& run : profile.runs) {
        for (const auto& line : run.lines) {
            if (!seen.emplace(line.place, line.locks, line.slots.size()).second)
                continue;
            const auto reach = lockedTablesOf(line, *application.catalog);
            auto& known = profile.reach.places[line.place];
            known.manyRows |= reach.manyRows;
            for (const auto& [table, access] : reach.tables) {
                known.add(table, access);
                profile.reach.whole.add(table, access);
            }
        }
    }
    return profile;
}

void learn(Profile& profile, Workbench& bench, const Application& application)
{
    ScheduleRunner runner(bench, application, application.setupFor(profile.statements(true)));
    // These ask about the dump's own rows, so they come before any is made up.
    constrainLinks(profile.runs, runner.rows(), application);
    constrainHiddenOrders(profile.runs, runner.rows(), application);
    const bool locksUnnamedRows = has(mapped(profile.reach.places, &LockedTables::manyRows), true);
    std::vector<SoloRun> solos;
    std::string failure;
    std::size_t longestFailed = 0;
    std::set<std::size_t> failingReads;
    for (std::size_t failed = 0; solos.size() < std::min(runsToLearnFrom, profile.runs.size());) {
        auto& run = profile.runs[solos.size()];
        runner.rows().supply(needsOf(run, *application.catalog, application.domains));
        auto solo = runner.runAlone(run, locksUnnamedRows, true);
        for (const auto line : solo.failedReads)
            failingReads.insert(run.lines[line].place);
        if (solo.failure.empty()) {
            noteLockedRows(run, solo, application);
            solos.push_back(std::move(solo));
            continue;
        }
        failure = solo.failure;
        longestFailed = std::max(longestFailed, run.lines.size());
        profile.runs.erase(profile.runs.begin() + std::ssize(solos));
        if (++failed == runsToLearnFrom && solos.empty())
            profile.runs.clear();
    }
    if (profile.runs.empty())
        profile.problem = say("It fails when it runs alone. {}", failure);
    else if (std::ranges::all_of(profile.runs, [&](const Request& each) { return each.lines.size() < longestFailed; }))
        profile.leftOut = say("It fails when it runs alone. {}", failure);
    constrainSources(profile.runs, solos, application);
    for (auto& run : profile.runs)
        std::erase_if(run.lines, [&](const Line& line) { return failingReads.contains(line.place); });
}

} // namespace lockscope::scan
