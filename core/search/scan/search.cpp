#include "core/search/scan/search.h"

#include "core/search/scan/confirmation.h"
#include "core/search/scan/request_groups.h"
#include "core/search/scan/schedules.h"

#include <span>

namespace lockscope::scan {
namespace {

constexpr std::size_t confirmationsOfEach = 3;
constexpr std::size_t everything = SIZE_MAX;

/// Attempts that deadlocked while waiting for the same tables.
struct Suspicion {
    Strings ids;
    std::vector<std::pair<std::string, ScheduleRun>> attempts; ///< With their ids.
};

bool goesOnAfterDuplicates(const Request& request)
{
    return std::ranges::any_of(request.lines,
                               [](const Line& line) { return line.meetsDuplicate || line.logged->ignore; });
}

class Search {
public:
    Search(Workbench& bench, const Application& application, const Suspects& suspects,
           std::vector<const Profile*> profiles, std::optional<FirstLook> firstLook)
        : m_bench(bench), m_application(application), m_catalog(*application.catalog), m_suspects(suspects),
          m_profiles(std::move(profiles)), m_firstLook(std::move(firstLook))
    {
    }

    Verdicts run(std::size_t cleanGroups)
    {
        const auto groups = m_suspects.kind == Suspects::Kind::Pair
                                ? groupsOfPair(*m_profiles[0], *m_profiles[1], m_application)
                            : m_suspects.kind == Suspects::Kind::LoggedRing ? std::vector{RequestGroup{m_suspects.runs}}
                            : m_suspects.kind == Suspects::Kind::Ring
                                ? groupsOfRing({m_profiles[0], m_profiles[1], m_profiles[2]}, m_application)
                                : groupsOfQueue(*m_profiles[0], *m_profiles[1]);
        if (groups.empty())
            return {};
        m_bench.standInFor(m_application.server);
        Strings statements;
        for (const auto* profile : m_profiles)
            std::ranges::move(profile->statements(false), std::back_inserter(statements));
        m_setup = m_application.setupFor(statements);
        runAttempts(std::span(groups).subspan(cleanGroups), cleanGroups > 0);
        for (auto& [tables, suspicion] : m_suspicions)
            if (!m_verdicts.cutShort || !has(m_firstLook->tablesWithFindings, Strings(tables.begin(), tables.end())))
                settle(suspicion);
        if (m_doubt && m_verdicts.findings.empty())
            leaveUndecided(say("It locks its rows in one order in every run, but the log has too few runs to show that "
                               "it always does. The other way round, it deadlocks with itself."));
        return std::move(m_verdicts);
    }

private:
    void leaveUndecided(std::string reason, Gap::Kind kind = Gap::Kind::Input)
    {
        m_verdicts.undecided.push_back({statementsOf(m_profiles), std::move(reason), kind});
    }

    void runAttempts(std::span<const RequestGroup> groups, bool anyRan)
    {
        const bool pair = m_suspects.kind == Suspects::Kind::Pair;
        const bool inside = pair && meetInsideStatements(*m_profiles[0], *m_profiles[1], m_catalog);
        Strings counted;
        for (std::size_t first = 0; inside && first < 2; ++first)
            std::ranges::move(statementsToCount(*m_profiles[first], *m_profiles[1 - first], m_catalog),
                              std::back_inserter(counted));
        ScheduleRunner runner(m_bench, m_application, m_setup, counted);
        if (!runner.countingProblem().empty())
            leaveUndecided(say("No statement can pause before a row or a statement: {}.", runner.countingProblem()),
                           Gap::Kind::Pause);
        std::string failure;
        for (std::size_t tried = 0; tried < groups.size(); ++tried) {
            auto group = groups[tried];
            constexpr std::size_t attemptsOfAFirstLook = 40;
            // Coming back to a pair costs new tables, so one that is likely to end soon is finished now.
            const bool endsSoon = m_attempts * groups.size() <= 3 * attemptsOfAFirstLook * tried;
            m_verdicts.cutShort = m_firstLook && m_attempts > attemptsOfAFirstLook && !endsSoon;
            if (m_verdicts.cutShort) {
                m_verdicts.cleanGroups = m_suspicions.empty() && !m_doubt ? tried : 0;
                break;
            }
            if (group.speculative && !m_suspicions.empty())
                continue;
            runner.rows().supply(group.needs(m_application));
            const auto solos = [&] {
                std::vector<SoloRun> runs;
                const bool listsLocks = inside || (pair && std::ranges::any_of(group.requests, goesOnAfterDuplicates));
                for (auto& request : group.requests)
                    runs.push_back(runner.runAlone(request, listsLocks));
                return runs;
            }();
            if (const auto* failed = findIf(solos, [](const SoloRun& solo) { return !solo.failure.empty(); })) {
                failure = failed->failure;
                continue;
            }
            anyRan = true;
            if (pair)
                tryPair(runner, group, solos, inside);
            else
                note(runner.attempt(group, advancesOfThree(group)));
        }
        m_rowsChanged = !runner.rows().changes().empty();
        if (!anyRan)
            leaveUndecided(say("No values were found with which all their statements succeed. {}", failure));
    }

    void tryPair(ScheduleRunner& runner, const RequestGroup& group, const std::vector<SoloRun>& solos, bool inside)
    {
        const auto texts =
            mapped(group.requests, [](const Request& request) { return mapped(request.lines, &Line::sql); });
        for (std::size_t first = 0; first < (texts[0] == texts[1] ? 1U : 2U); ++first) {
            const auto second = 1 - first;
            const Opponent a{&group.requests[first], m_profiles[first], &solos[first]};
            const Opponent b{&group.requests[second], m_profiles[second], &solos[second]};
            bool deadlocked = tryStops(runner, group, first, stopsBetweenStatements(a, b, m_catalog));
            for (auto turn : inside && !deadlocked ? stopsInsideStatements(a, b, m_catalog) : std::vector<Advance>{}) {
                turn.request = first;
                deadlocked = deadlocked || note(runner.attempt(group, {turn}));
            }
            for (auto& turns : stopsAtSharedGaps(a, b, m_catalog)) {
                turns.front().request = first;
                turns.back().request = second;
                deadlocked = deadlocked || note(runner.attempt(group, turns));
            }
        }
    }

    /// The more `first` has locked, the earlier the other has to wait. Where two stops make it wait at the same line,
    /// so do all between them, and those end alike unless a new index entry comes before or after a lock on its gap.
    bool tryStops(ScheduleRunner& runner, const RequestGroup& group, std::size_t first,
                  const std::vector<std::size_t>& stops)
    {
        bool deadlocked = false;
        const auto waitsAt = [&](std::size_t position) {
            auto run = runner.attempt(group, {{first, stops[position]}});
            const auto line = run.firstWait;
            deadlocked |= note(std::move(run));
            return line;
        };
        const auto addsEntries = [&](const Line& line) {
            return line.locks && std::ranges::any_of(sql::reachOf(line.logged->text, m_catalog).tables,
                                                     [](const auto& each) { return each.second.addsEntries(); });
        };
        using WaitAt = std::optional<std::pair<std::size_t, std::size_t>>;
        const std::function<void(std::size_t, WaitAt, std::size_t, WaitAt)> between =
            [&](std::size_t late, WaitAt atLate, std::size_t early, WaitAt atEarly) {
                const auto lines =
                    std::span(group.requests[first].lines).subspan(stops[early], stops[late] - stops[early]);
                // With fewer locks taken, nobody would wait either.
                if (early - late < 2 || !atLate || (atLate == atEarly && std::ranges::none_of(lines, addsEntries)))
                    return;
                // Most changes come early, where attempts are short too. After one look there, halving needs fewest.
                const auto middle =
                    early - std::max<std::size_t>((early - late) / (early - late + 1 == stops.size() ? 8 : 2), 1);
                const auto atMiddle = waitsAt(middle);
                between(late, atLate, middle, atMiddle);
                between(middle, atMiddle, early, atEarly);
            };
        if (const auto atLatest = stops.empty() ? std::nullopt : waitsAt(0); atLatest && stops.size() > 1)
            between(0, atLatest, stops.size() - 1, waitsAt(stops.size() - 1));
        return deadlocked;
    }

    std::vector<Advance> advancesOfThree(const RequestGroup& group) const
    {
        if (m_suspects.kind == Suspects::Kind::Queue)
            return {{0, everything},
                    {1, everything},
                    {2, everything},
                    {.request = 0, .lines = everything, .thenEnds = true}};
        std::vector<Advance> turns;
        for (std::size_t i = 0; i < group.requests.size(); ++i) {
            const auto& lines = group.requests[i].lines;
            const auto holding = std::ranges::find(lines, m_suspects.holdingPlaces[i], &Line::place);
            turns.push_back({i, m_suspects.runs.empty() ? static_cast<std::size_t>(holding - lines.begin()) + 1
                                                        : m_suspects.holdingPlaces[i]});
        }
        return turns;
    }

    bool note(ScheduleRun attempt)
    {
        ++m_attempts;
        if (!attempt.deadlock || attempt.group.speculative) {
            m_doubt |= attempt.deadlock;
            return attempt.deadlock;
        }
        Strings waiting;
        std::set<std::string> tables;
        for (const auto& [request, position] : attempt.waitingLines) {
            const auto& line = attempt.group.requests[request].lines[position];
            waiting.push_back(m_profiles[request]->shape->statements[line.place]);
            tables.insert(line.tables.empty() ? waiting.back() : line.tables.front()->name);
        }
        auto& suspicion = m_suspicions[tables];
        const auto id = findingId(waiting);
        addOnce(suspicion.ids, id);
        suspicion.attempts.emplace_back(id, std::move(attempt));
        return true;
    }

    void settle(Suspicion& suspicion)
    {
        // The plainest scenario is the best: no pause, the values as logged, few steps.
        std::ranges::stable_sort(suspicion.attempts, {}, [](const auto& each) {
            const auto& attempt = each.second;
            std::size_t lines = 0;
            for (const auto& request : attempt.group.requests)
                lines += request.lines.size();
            return std::tuple(has(mapped(attempt.moves, &Move::kind), Move::Kind::Resume),
                              has(mapped(attempt.group.requests, &Request::altered), true), attempt.group.optionalRows,
                              lines, each.first);
        });
        suspicion.attempts.resize(std::min(suspicion.attempts.size(), confirmationsOfEach));
        for (const auto& [id, attempt] : suspicion.attempts) {
            if (auto finding = confirm(m_bench, m_application, attempt, rowChangesFor(attempt.group))) {
                std::ranges::sort(suspicion.ids);
                finding->id = id;
                finding->clashes = {{m_suspects.templates, suspicion.ids}};
                auto* same =
                    findIf(m_verdicts.findings, [&](const Finding& each) { return each.tables == finding->tables; });
                if (same)
                    std::ranges::copy(suspicion.ids, std::back_inserter(same->clashes.front().ids));
                else
                    m_verdicts.findings.push_back(std::move(*finding));
                return;
            }
        }
        leaveUndecided(
            say("They deadlocked once, but not again on new tables, so it depends on timing or on other rows."),
            Gap::Kind::Timing);
    }

    Strings rowChangesFor(const RequestGroup& group)
    {
        if (!m_rowsChanged)
            return {};
        m_bench.prepare(m_setup);
        RowSupplier rows(m_bench, m_application);
        rows.supply(group.needs(m_application));
        return rows.changes();
    }

    Workbench& m_bench;
    const Application& m_application;
    const Catalog& m_catalog;
    const Suspects& m_suspects;
    std::vector<const Profile*> m_profiles;
    std::optional<FirstLook> m_firstLook;
    std::size_t m_attempts = 0;
    std::vector<SetupStatement> m_setup;
    std::map<std::set<std::string>, Suspicion> m_suspicions;
    bool m_rowsChanged = false;
    bool m_doubt = false;
    Verdicts m_verdicts;
};

} // namespace

Verdicts search(Workbench& bench, const Application& application, const Suspects& suspects,
                const std::vector<const Profile*>& profiles, const std::optional<FirstLook>& firstLook,
                std::size_t cleanGroups)
{
    return Search(bench, application, suspects, profiles, firstLook).run(cleanGroups);
}

Strings statementsOf(const std::vector<const Profile*>& profiles)
{
    Strings statements;
    for (const auto* profile : profiles)
        for (const auto& statement : profile->shape->statements)
            addOnce(statements, statement);
    return statements;
}

} // namespace lockscope::scan
