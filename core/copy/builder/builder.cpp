#include "core/copy/builder/builder.h"

#include "core/sql/statement.h"

namespace lockscope {
namespace {

std::string marked(bool seen, const std::string& note)
{
    return fmt::format("{}{}", seen ? seenMark : guessedMark, note.empty() ? "." : ": " + note);
}

class StepWriter {
public:
    StepWriter(const trace::Trace& trace, const Strings& names)
        : m_transactions(trace.transactions), m_names(names), m_sent(m_transactions.size())
    {
        for (auto i = m_names.size(); i < m_transactions.size(); ++i)
            m_names.push_back(usualSessionName(i));
        for (std::size_t i = 0; i < m_transactions.size(); ++i)
            open(i);
    }

    void take(const Turn& turn)
    {
        const auto& transaction = m_transactions.at(turn.transaction);
        const auto& name = m_names[turn.transaction];
        if (turn.resumes)
            return steps.push_back({.session = name, .note = marked(false, "")});
        const auto position = m_sent[turn.transaction]++;
        if (position == transaction.statements.size())
            close(turn.transaction);
        if (position >= transaction.statements.size())
            return;
        const auto& statement = transaction.statements[position];
        auto note = marked(statement.basis <= trace::Basis::Rebuilt, statement.note);
        if (turn.pause)
            note += " " + say("The pause is guessed: it stands for a moment's delay inside the statement.");
        steps.push_back({.session = name, .sql = statement.sql, .pause = turn.pause, .note = note});
    }

    bool hasEnded(std::size_t transaction) const
    {
        return m_sent[transaction] > m_transactions[transaction].statements.size();
    }

    std::vector<Step> steps;

private:
    bool runs(std::size_t transaction, sql::Verb verb) const
    {
        return findIf(m_transactions[transaction].statements,
                      [&](const trace::Statement& each) { return sql::analyze(each.sql).verb == verb; });
    }

    bool needsBegin(std::size_t transaction) const
    {
        return m_transactions[transaction].ending != trace::Ending::Autocommit &&
               !runs(transaction, sql::Verb::Begin) && !runs(transaction, sql::Verb::LockTables);
    }

    void open(std::size_t number)
    {
        const auto& transaction = m_transactions[number];
        const auto settings = transaction.settings->statements();
        for (const auto& setting : settings) {
            const bool guessed = transaction.settings->isolationGuessed && &setting == &settings.front();
            steps.push_back({.session = m_names[number],
                             .sql = setting,
                             .note = marked(!guessed, guessed ? say("nothing shows the isolation level.") : "")});
        }
        if (needsBegin(number))
            steps.push_back({.session = m_names[number], .sql = "BEGIN", .note = marked(transaction.startSeen, "")});
    }

    void close(std::size_t number)
    {
        const auto& transaction = m_transactions[number];
        if (transaction.ending == trace::Ending::Unfinished)
            return;
        const auto note = marked(transaction.ended != 0, "");
        if (needsBegin(number) || runs(number, sql::Verb::Begin))
            steps.push_back({.session = m_names[number],
                             .sql = transaction.ending == trace::Ending::Rollback ? "ROLLBACK" : "COMMIT",
                             .note = note});
        if (runs(number, sql::Verb::LockTables))
            steps.push_back({.session = m_names[number], .sql = "UNLOCK TABLES", .note = note});
    }

    const std::vector<trace::Transaction>& m_transactions;
    Strings m_names;
    std::vector<std::size_t> m_sent;
};

} // namespace

std::vector<Step> stepsOf(const trace::Trace& trace, const std::vector<Turn>& order, const Strings& names)
{
    StepWriter writer(trace, names);
    for (const auto& turn : order)
        writer.take(turn);
    return std::move(writer.steps);
}

Scenario buildScenario(const trace::Trace& trace, const Strings& setup, const std::vector<Turn>& order,
                       const Strings& names)
{
    StepWriter writer(trace, names);
    for (const auto& turn : order)
        writer.take(turn);
    for (bool more = true; std::exchange(more, false);) {
        for (std::size_t i = 0; i < trace.transactions.size(); ++i) {
            do
                writer.take({i});
            while (!order.empty() && !writer.hasEnded(i));
            more |= !writer.hasEnded(i);
        }
    }
    Scenario scenario{.setup = mapped(setup, [](const std::string& sql) { return SetupStatement{sql}; }),
                      .steps = std::move(writer.steps)};
    scenario.server = trace.server;
    return scenario;
}

std::string usualSessionName(std::size_t position)
{
    constexpr std::size_t letters = 26;
    return position < letters ? std::string(1, static_cast<char>('A' + position)) : fmt::format("S{}", position + 1);
}

} // namespace lockscope
