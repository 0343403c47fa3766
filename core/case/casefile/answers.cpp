#include "core/case/casefile/answers.h"

#include "core/sql/script.h"
#include "core/sql/settings.h"
#include "core/sql/statement.h"

namespace lockscope {
namespace {

bool isGuessedWork(const Step& step)
{
    return !step.isResume() && provenanceOf(step.note) == Provenance::Guessed &&
           sql::analyze(step.sql).kind == sql::StatementClass::Data && sql::analyze(step.sql).verb != sql::Verb::Set;
}

} // namespace

Strings guessedStatements(const Scenario& scenario)
{
    Strings statements;
    for (const auto& step : scenario.steps)
        if (isGuessedWork(step))
            statements.push_back(fmt::format("{}: {}", step.session, squeeze(step.sql)));
    return statements;
}

std::string questionOf(const Finding& finding)
{
    const auto& steps = finding.scenario.steps;
    const auto guess = std::ranges::find_if(steps, isGuessedWork);
    if (guess == steps.end() || !finding.missing.empty())
        return {};
    const auto guessed = sql::analyze(guess->sql);
    const auto reported = std::find_if(guess, steps.end(), [&](const Step& step) {
        return step.session == guess->session && provenanceOf(step.note) == Provenance::Seen;
    });
    const auto before =
        reported == steps.end() ? say("its last statement") : fmt::format("“{}”", elide(squeeze(reported->sql), 60));
    return guessed.inserts() ? say("Before {}, does the transaction insert into {}?", before, guessed.table())
           : guessed.verb == sql::Verb::Delete
               ? say("Before {}, does the transaction delete from {}?", before, guessed.table())
           : guessed.verb == sql::Verb::Update
               ? say("Before {}, does the transaction update {}?", before, guessed.table())
               : say("Before {}, does the transaction read {} with a lock?", before, guessed.table());
}

Finding confirmed(Finding finding, Scenario explanation)
{
    for (auto& step : explanation.steps)
        if (isGuessedWork(step))
            step.note = fmt::format("{}: {}", seenMark, say("you found such a statement in your code."));
    return {.incident = std::move(finding.incident),
            .sandbox = std::move(finding.sandbox),
            .scenario = std::move(explanation),
            .tablesInferred = finding.tablesInferred,
            .locksDiffer = finding.locksDiffer};
}

Deadlock withEarlierStatements(Deadlock deadlock, std::size_t transaction, std::string_view script)
{
    auto& member = deadlock.transactions.at(transaction);
    member.earlierStatements.clear();
    member.earlierDeduced.clear();
    member.logged = {.source = LogSource::User, .whole = true};
    for (const auto& piece : sql::splitScript(script)) {
        const auto statement = sql::analyze(piece.text);
        if (const auto level = sql::changeMadeBy(piece.text); level.isolation || level.nextIsolation)
            member.logged.isolation = level.isolation.value_or(level.nextIsolation.value_or(""));
        else if (statement.kind != sql::StatementClass::Transaction && sql::hasCode(piece.text) &&
                 squeeze(piece.text) != squeeze(member.sql))
            member.earlierStatements.emplace_back(trim(piece.text));
    }
    return deadlock;
}

} // namespace lockscope
