#include "app/changes_command.h"

#include "app/incident_commands.h"
#include "app/junit.h"
#include "app/server_options.h"
#include "core/base/platform/files.h"
#include "core/case/casefile/use_cases.h"
#include "core/case/incidents/reading.h"
#include "ui/render/changes_ticket.h"

#include <cmath>

namespace lockscope::app {
namespace {

std::size_t clientsOf(const Invocation& invocation)
{
    const auto clients = invocation.number("clients", static_cast<double>(load::LoadOptions().clients));
    if (clients != std::floor(clients) || clients > load::LoadOptions::mostClients)
        throw Error(say("--clients takes a whole number, up to {}.", load::LoadOptions::mostClients));
    return static_cast<std::size_t>(clients);
}

Dump requiredDump(const Invocation& invocation)
{
    auto dump = namedDump(invocation);
    if (!dump)
        throw Error(say("A log does not define its tables. Give a dump of the database with --schema FILE."));
    return std::move(*dump);
}

scan::Options serverOptionsOf(const Invocation& invocation)
{
    return {.server = namedServer(invocation), .sandbox = invocation.value("sandbox"), .stop = invocation.stop};
}

Json loadJson(const load::LoadResult& result)
{
    auto errors = Json::object();
    for (const auto& [code, count] : result.errors)
        errors[std::to_string(code)] = count;
    if (result.deadlocks > 0)
        errors[std::to_string(deadlockError)] = result.deadlocks;
    return {{"rounds", result.rounds},
            {"clients", result.clients},
            {"transactions", result.transactions},
            {"deadlocks", result.deadlocks},
            {"timeouts", result.timeouts},
            {"failed_checks", 0},
            {"errors", errors},
            {"per_second", std::round(result.perSecond() * 10) / 10},
            {"groups", mapped(result.groups, groupJson)}};
}

Json changeJson(const changes::TemplateChange& change)
{
    const auto& fix = change.fix;
    Strings diff;
    for (const auto& line : fix.diff) {
        if (&line == fix.diff.data() || line.session != (&line - 1)->session)
            diff.push_back("@@ " + (line.session.empty() ? "schema" : line.session));
        diff.push_back(line.written());
    }
    const auto templateJson = [](const changes::ChangedTemplate& each) {
        return Json{{"name", each.name}, {"count", each.count}, {"statements", each.statements}};
    };
    return {{"id", fix.id},
            {"title", fix.title},
            {"verdict", verdictName(fix.verdict)},
            {"reason", fix.reason},
            {"assumes", fix.assumes},
            {"pattern", change.pattern},
            {"tables", change.tables},
            {"explanation", fix.explanation},
            {"cost", fix.cost},
            {"templates", mapped(change.templates, templateJson)},
            {"diff", diff},
            {"duties", fix.duties},
            {"setup", change.setup}};
}

Json changeListJson(const changes::ChangeList& list)
{
    const auto kindJson = [](const changes::Kind& kind) { return groupJson(kind.group); };
    const auto causeJson = [&](const changes::Cause& cause) {
        return Json{{"pattern", cause.leading().group.pattern},
                    {"title", cause.leading().title},
                    {"tables", cause.tables},
                    {"groups", mapped(cause.kinds, kindJson)}};
    };
    return {{"server", list.server},
            {"causes", mapped(list.causes, causeJson)},
            {"changes", mapped(list.changes, changeJson)},
            {"rejected", mapped(list.rejected, changeJson)},
            {"before", loadJson(list.before)},
            {"after", loadJson(list.after)},
            {"remaining", mapped(list.remaining, kindJson)},
            {"created", mapped(list.created, kindJson)},
            {"complete", list.coverage.complete()},
            {"summary", list.summary()},
            {"warnings", list.warnings}};
}

void printKind(const std::string& heading, const DeadlockGroup& group)
{
    constexpr std::size_t longestStatement = 150;
    print(fmt::format("\n{}{}{}", heading, group.pattern, say(" on {}", listInWords(group.tables))));
    for (const auto& statement : group.statements)
        print("  " + elide(statement, longestStatement));
}

void printChangeList(const changes::ChangeList& list)
{
    for (const auto& paragraph : list.summary())
        printParagraph(paragraph, 0);
    for (const auto& change : list.changes) {
        const auto& fix = change.fix;
        print(fmt::format("\n{}. {}: {} ({})", &change - list.changes.data() + 1, upper(verdictName(fix.verdict)),
                          fix.title, fix.id));
        printParagraph(say("For: {}", change.cause), 2);
        printFixDetails(fix);
        for (const auto& line : fix.diff) {
            if (!line.session.empty() && (&line == fix.diff.data() || line.session != (&line - 1)->session))
                print("\n  " + say("In the transaction “{}”:", line.session));
            print("    " + (line.change == Change::Same ? elide(line.written(), 116) : line.written()));
        }
    }
    for (const auto& kind : list.remaining)
        printKind(say("Left: "), kind.group);
    for (const auto& kind : list.created)
        printKind(say("Created: "), kind.group);
    if (!list.rejected.empty())
        print("\n" + say("Tried, and not recommended:"));
    for (const auto& change : list.rejected)
        printParagraph(fmt::format("- {} ({}). {}", change.fix.title, join(change.tables, ", "), change.fix.reason), 2);
}

} // namespace

Option clientsOption()
{
    return {"--clients", "How many clients replay a query log at once (6)"};
}

int raceQueryLogs(const Invocation& invocation)
{
    const auto rounds = invocation.number("rounds", 1);
    const auto seconds = invocation.number("for", 0);
    const auto start = std::chrono::steady_clock::now();
    const auto enough = [&](const load::LoadResult& sofar) {
        return seconds > 0 ? std::chrono::steady_clock::now() - start > std::chrono::duration<double>(seconds)
                           : sofar.rounds >= rounds;
    };
    const auto result = scan::raceLogs(invocation.inputs(invocation.files), requiredDump(invocation),
                                       serverOptionsOf(invocation), {clientsOf(invocation), enough});
    if (invocation.has("json")) {
        Json fields{{"file", invocation.files.front()}};
        fields.update(loadJson(result));
        printJson(fields);
    } else {
        printParagraph(result.summary(), 0);
        for (const auto& group : result.groups)
            printKind(fmt::format("{} × ", group.count), group);
        if (result.errors.contains(duplicateKeyError) || result.errors.contains(missingParentError))
            print("\n" + say("A replay repeats the logged decisions, so errors 1062 and 1452 may come from the "
                             "replay and not from the application."));
    }
    for (const auto& sentences : {result.coverage.reasons(), result.coverage.assumed()})
        std::ranges::for_each(sentences, report);
    const bool wentWrong = result.deadlocks + result.timeouts > 0;
    if (invocation.has("junit"))
        writeJUnit(invocation.value("junit"), {{.name = invocation.files.front(),
                                                .failure = wentWrong ? result.summary() : "",
                                                .doubt = join(result.coverage.reasons(), " ")}});
    return wentWrong ? Found : Done;
}

int fixAll(const Invocation& invocation)
{
    const auto dump = requiredDump(invocation);
    auto logs = invocation.inputs(invocation.values("log"));
    InputFiles reports;
    for (const auto& file : invocation.inputs(invocation.files))
        (kindOfFile(file) == FileKind::QueryLog ? logs : reports).push_back(file);
    if (logs.empty())
        throw Error(say("--all tests changes on the whole application, so it needs a query log. Give one with --log."));
    const auto ticket = invocation.value("output");
    if (!ticket.empty())
        ui::requireChangesFormat(ticket);

    changes::PlanOptions options{serverOptionsOf(invocation), clientsOf(invocation), {}, report};
    options.scanning.budget = invocation.seconds("budget", changes::usualBudget);
    std::optional<platform::NewFile> written;
    std::string pending;
    if (invocation.has("write-log")) {
        constexpr std::size_t pieceSize = std::size_t{1} << 20U;
        written.emplace(invocation.value("write-log"), platform::Readers::Owner);
        options.writeLog = [&](std::string_view piece) {
            if (pending.append(piece).size() > pieceSize)
                written->write(std::exchange(pending, {}));
        };
    }
    const auto list = fixApplication(reports, logs, dump, options);
    std::ranges::for_each(list.warnings, report);
    if (invocation.has("json"))
        printJson(changeListJson(list));
    else
        printChangeList(list);
    if (written) {
        written->write(pending);
        written->replaceTarget();
    }
    if (!ticket.empty())
        ui::exportChanges(list, ticket);
    const bool leavesSome = !list.remaining.empty() || !list.created.empty();
    return !list.changes.empty() ? Done : leavesSome ? Found : list.coverage.complete() ? Done : Incomplete;
}

} // namespace lockscope::app
