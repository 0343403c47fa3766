#include "app/incident_commands.h"
#include "app/output.h"
#include "app/server_options.h"
#include "core/base/model/describe.h"
#include "core/case/incidents/joining.h"
#include "core/fix/advice/fix.h"
#include "core/fix/advice/triage.h"
#include "core/fix/advice/wait_kinds.h"

#include <cmath>

namespace lockscope::app {
namespace {

/// A wait, with the last frame that shows it.
struct SeenWait {
    Wait wait;
    std::shared_ptr<const Frame> frame;

    Strings blockerStatements() const
    {
        const auto* blocker = frame->session(wait.blocker);
        if (!blocker)
            return {};
        return !blocker->statements.empty() || blocker->sql.empty() ? blocker->statements : Strings{blocker->sql};
    }
};

/// Each wait once, however many frames it lasted.
std::vector<SeenWait> waitsIn(const Recording& recording)
{
    std::vector<SeenWait> waits;
    std::map<std::string, std::size_t> positions;
    for (int i = 0; i < recording.size(); ++i) {
        if (recording.moment(i).kind == MomentKind::Deadlock)
            continue;
        const auto frame = recording.frame(i);
        for (const auto& wait : frame->waits) {
            const auto* request = frame->lock(wait.request);
            const auto* waiter = frame->session(wait.waiter);
            const auto identity = fmt::format("{}\n{}\n{}\n{}", wait.waiter, wait.blocker,
                                              request ? request->identity() : "", waiter ? waiter->transactionId : "");
            const auto position = positions.try_emplace(identity, waits.size()).first->second;
            waits.resize(positions.size());
            waits[position] = {wait, frame};
        }
    }
    return waits;
}

/// The kinds of an earlier log, to tell whether a fix has worked.
struct Baseline {
    std::vector<DeadlockGroup> groups;
};

void printComparison(const Baseline& baseline, const Recording& recording)
{
    const auto list = [](const std::string& state, const DeadlockGroup& group) {
        print(fmt::format("  {}: {} × {}{}", state, group.count, group.pattern,
                          say(" on {}", listInWords(group.tables))));
        for (const auto& statement : group.statements)
            print("    " + elide(statement, 116));
    };
    print("\n" + say("Against the baseline:"));
    for (const auto& group : recording.groups)
        list(isAmong(group, baseline.groups) ? say("remaining") : say("new"), group);
    for (const auto& group : kindsGone(baseline.groups, recording.groups))
        list(say("gone"), group);
}

Json readJson(const Recording& recording, const std::vector<SeenWait>& waits, bool summary,
              const std::optional<Baseline>& baseline)
{
    auto result = Json::object();
    if (!summary)
        result["deadlocks"] =
            mapped(recording.deadlocks, [&](const Deadlock& each) { return deadlockJson(each, *recording.catalog); });
    result["groups"] = mapped(recording.groups, [&](const DeadlockGroup& group) {
        auto fields = groupJson(group);
        fields["other_causes"] =
            group.examples.empty()
                ? Json::array()
                : deadlockJson(recording.deadlocks.at(static_cast<std::size_t>(group.examples.front())),
                               *recording.catalog)["other_causes"];
        if (baseline)
            fields["known"] = isAmong(group, baseline->groups);
        return fields;
    });
    if (baseline)
        result["gone"] = mapped(kindsGone(baseline->groups, recording.groups), groupJson);
    result["waits"] = mapped(waits, [](const SeenWait& seen) {
        const auto* request = seen.frame->lock(seen.wait.request);
        return Json{{"waiter", seen.wait.waiter},
                    {"blocker", orNull(seen.wait.blocker)},
                    {"lock", request ? lockJson(*request) : Json()},
                    {"blocker_statements", seen.blockerStatements()}};
    });
    if (recording.source == Source::Capture)
        result["wait_groups"] = mapped(waitKindsOf(recording), [](const WaitKind& kind) {
            return Json{{"pattern", kind.cause.pattern},
                        {"count", kind.count},
                        {"seconds", std::round(kind.seconds * 10) / 10},
                        {"timeouts", kind.timeouts},
                        {"statements", kind.statements},
                        {"tables", kind.tables}};
        });
    result["warnings"] = recording.warnings;
    return result;
}

void printCause(const Diagnosis& diagnosis)
{
    print("");
    printParagraph(say("Cause: {} ({})", diagnosis.title, diagnosis.pattern), 2);
    for (const auto& paragraph : diagnosis.paragraphs())
        printParagraph(paragraph, 4);
    const auto fixes = adviceFor(diagnosis);
    if (!fixes.empty())
        print(say("  Advice, untested:"));
    for (const auto& fix : fixes)
        printParagraph("- " + fix.title, 4);
}

/// Two shapes that have the same statements differ in these.
void printAwaitedLocks(const Deadlock& example)
{
    std::map<std::string, int> waiters;
    for (const auto& member : example.transactions)
        if (member.waits)
            ++waiters[say("{} lock on {}", modeName(*member.waits), placeName(*member.waits))];
    for (const auto& [lock, count] : waiters)
        print(say("  {} waiting: {}", count, lock));
}

void printGroups(const Recording& recording, bool withExamples)
{
    constexpr std::size_t longestStatement = 150;
    std::size_t total = 0;
    for (const auto& group : recording.groups)
        total += group.count;
    const bool listed = total > 1 || !withExamples;
    if (listed && total > 0)
        print(say("{} in {}", counted(total, "deadlock", "deadlocks"),
                  counted(recording.groups.size(), "kind", "kinds")));
    for (const auto& group : recording.groups) {
        if (listed) {
            print(say("\nKind {}: {} × {}{}", &group - recording.groups.data() + 1, group.count, group.pattern,
                      group.tables.empty() ? "" : say(" on {}", listInWords(group.tables))));
            if (!group.firstSeen.empty())
                print(say("  first seen {}, last seen {}", group.firstSeen, group.lastSeen));
            for (const auto& statement : group.statements)
                print("  " + elide(statement, longestStatement));
            // The group of all further shapes has no tables, and its example stands for nothing else.
            if (!group.tables.empty() && !group.examples.empty())
                printAwaitedLocks(recording.deadlocks.at(static_cast<std::size_t>(group.examples.front())));
        }
        if (!withExamples || group.examples.empty())
            continue;
        const auto& example = recording.deadlocks.at(static_cast<std::size_t>(group.examples.front()));
        if (listed)
            print("");
        printDeadlock(example, *recording.catalog);
        printCause(diagnose(example, *recording.catalog, recording.source == Source::Replay ? &recording : nullptr));
    }
}

void printWaits(const Recording& recording, const std::vector<SeenWait>& waits, bool summary)
{
    if (waits.empty())
        return;
    print((recording.groups.empty() ? "" : "\n") + counted(waits.size(), "lock wait", "lock waits"));
    auto shape = recording.groups.size();
    for (const auto& kind : recording.source == Source::Capture ? waitKindsOf(recording) : std::vector<WaitKind>()) {
        print(say("\nKind {}: {} × {}{}", ++shape, kind.count, kind.cause.pattern,
                  kind.tables.empty() ? "" : say(" on {}", listInWords(kind.tables))));
        printParagraph(say("About {:.0f} s were lost by {}. Timeouts: {}.", kind.seconds, listInWords(kind.accounts),
                           kind.timeouts),
                       2);
        if (!summary)
            printCause(kind.cause);
    }
    if (summary)
        return;
    print("");
    Strings notes;
    for (const auto& seen : waits) {
        printParagraph(describeWait(seen.wait, *seen.frame, *recording.catalog), 2);
        if (const auto* waiter = seen.frame->session(seen.wait.waiter); waiter && !waiter->sql.empty())
            print(say("    {} runs: {}", waiter->name, squeeze(waiter->sql)));
        for (const auto& statement : seen.blockerStatements())
            print(say("    {} ran: {}", seen.wait.blocker, squeeze(statement)));
        for (const auto& note : seen.frame->notes)
            addOnce(notes, note);
    }
    for (const auto& note : notes)
        printParagraph(say("Note: {}", note), 2);
}

int runRead(const Invocation& invocation)
{
    if (std::ranges::all_of(invocation.inputs(invocation.files),
                            [](const InputFile& file) { return kindOfFile(file) == FileKind::QueryLog; }))
        return listQueryLogs(invocation);
    const bool summary = invocation.has("summary");
    const bool json = invocation.has("json");
    auto recording = readNamedIncidents(invocation, summary || !json);
    const auto waits = waitsIn(recording);
    std::optional<Baseline> baseline;
    if (invocation.has("baseline"))
        baseline = {readIncidents({invocation.input(invocation.value("baseline"))},
                                  {.catalog = recording.catalog, .summaryOnly = true, .stop = invocation.stop})
                        .groups};
    if (baseline && baseline->groups.empty())
        throw Error(say("There is no deadlock in {}.", invocation.value("baseline")));
    if (json) {
        printJson(readJson(recording, waits, summary, baseline));
    } else {
        printGroups(recording, !summary);
        printWaits(recording, waits, summary);
        const bool onlyReported = !recording.deadlocks.empty() && recording.source == Source::Report &&
                                  !invocation.has("log") && invocation.files.size() == 1;
        if (onlyReported && !summary)
            printLoggingAdvice(recording.deadlocks.front().dialect);
        // What a text's lack of incidents means is known only to its reader.
        if (recording.groups.empty() && waits.empty())
            printParagraph(recording.source == Source::Report ? join(std::exchange(recording.warnings, {}), " ")
                                                              : say("No deadlock and no lock wait."),
                           0);
        if (baseline)
            printComparison(*baseline, recording);
    }
    for (const auto& warning : recording.warnings)
        report(warning);
    return Done;
}

} // namespace

Command readCommand()
{
    auto options = evidenceOptions();
    options.push_back({"--summary", "Only count the deadlocks, by shape", Option::Takes::Nothing});
    options.push_back({"--baseline", "An earlier log: tell which kinds are gone, remaining and new"});
    options.push_back(jsonOption());
    return {"read",
            "Explain deadlock reports, error logs, query logs and recordings; - is standard input",
            Command::Files::Many,
            options,
            true,
            runRead};
}

} // namespace lockscope::app
