#include "core/search/reproduce/members.h"

#include "core/base/model/wait_graph.h"
#include "core/copy/builder/repair.h"
#include "core/copy/builder/values.h"
#include "core/copy/schema/reached_part.h"
#include "core/input/trace/inner_statements.h"
#include "core/search/reproduce/trigger_guess.h"
#include "core/sql/control.h"
#include "core/sql/literal.h"
#include "core/sql/names.h"
#include "core/sql/program.h"
#include "core/sql/statement.h"

namespace lockscope::reproduction {
namespace {

void linkMembers(std::vector<Member>& members, const Deadlock& deadlock)
{
    const auto count = members.size();
    const auto positionOf = [&](const std::string& session) {
        const auto sessions = mapped(deadlock.transactions, &Transaction::session);
        return static_cast<std::size_t>(std::ranges::find(sessions, session) - sessions.begin());
    };
    const auto cycle = findCycle(frameOfDeadlock(deadlock).waits);
    for (std::size_t i = 0; i < count; ++i) {
        const auto next = (i + 1) % count;
        if (cycle.size() == count)
            members.at(positionOf(cycle[next])).blocks = positionOf(cycle[i]);
        else
            members[next].blocks = i;
    }
}

std::string whereSeen(LogSource source, bool seen)
{
    if (source == LogSource::User)
        return say("you found it in your code.");
    if (source == LogSource::None)
        return seen ? say("in the capture.") : say("what the application usually runs here.");
    return source == LogSource::OtherRun    ? say("from another run, in the binary log.")
           : source == LogSource::BinaryLog ? say("in the binary log, perhaps only as the row that it changed.")
           : source == LogSource::SlowLog   ? say("in the slow log.")
                                            : say("in the general log.");
}

class MemberFiller {
public:
    MemberFiller(KnownFacts& evidence, std::size_t number, const Strings& schemas)
        : m_evidence(evidence), m_catalog(evidence.catalog), m_schemas(schemas), m_number(static_cast<int>(number)),
          m_member(evidence.members[number]), m_reported(m_member.reported),
          m_held(evidence.members[m_member.blocks].waits())
    {
    }

    void run()
    {
        const auto& sent = m_reported.logged.sent;
        const auto* trigger = triggerRunning(m_reported.sql, m_catalog);
        m_member.statement = sql::analyze(!sent.empty() && runs(sent)           ? asSent(sent)
                                          : trigger && !m_reported.logged.whole ? firing(*trigger)
                                                                                : asReported());
        const auto& statement = m_member.statement;
        m_member.waitsInside = m_member.statementGuessed ||
                               (!sent.empty() && runs(sent) && !m_reported.sqlCut && !sql::isTemplate(m_reported.sql));
        if (!statement.locksRows() && statement.verb != sql::Verb::Select && statement.verb != sql::Verb::Call)
            m_evidence.missing.push_back(say("The statement of {} is not one that reads or writes rows: {}",
                                             m_reported.session, elide(squeeze(m_reported.sql), 60)));
        addEarlier();
        for (const auto& text : m_reported.logged.later)
            if (runs(text))
                m_member.later.push_back(asSent(text));
    }

private:
    /// An insert waits before the record that a report shows, not for it.
    Values keyAt(const Lock& lock) const
    {
        auto known = m_evidence.valuesOf(lock);
        const auto* table = m_catalog.table(lock.table);
        for (auto& [column, value] : known)
            if (lock.kind == LockKind::InsertIntention)
                value = shiftedValue(value, *table->column(column), -1 - m_number);
        return known;
    }

    bool runs(const std::string& text) const
    {
        const auto statement = sql::analyze(text);
        const auto* unknown = findIf(statement.tables, [&](const sql::RowSource& table) {
            return !m_catalog.table(table.name) && !containsName(m_catalog.views, table.name);
        });
        if (unknown) {
            if (m_reported.logged.source == LogSource::User)
                addOnce(m_evidence.missing, say("The definition of the table {} is missing.", unknown->name));
            else
                addOnce(m_evidence.notes,
                        say("Statements on {} are left out, since it has no definition.", unknown->name));
            return false;
        }
        return statement.verb != sql::Verb::Call ||
               !reachedPart({.programs = m_catalog.programs}, {text}).routines.empty();
    }

    std::string asSent(const std::string& text) const { return sql::withoutSchemaNames(text, m_catalog); }

    std::string asReported() const
    {
        auto text = sql::localized(m_reported.sql, m_catalog, m_schemas);
        if (m_reported.sqlCut) {
            text = completed(text, m_catalog);
            m_evidence.notes.push_back(
                say("The statement of {} is cut short in the report, so its end is a guess.", m_reported.session));
        }
        if (auto alone = withoutProgramVariables(text, m_catalog); alone != text) {
            text = std::move(alone);
            addOnce(m_evidence.notes, say("The statement of {} is from inside a trigger or a routine. Here it runs on "
                                          "its own, with guessed values.",
                                          m_reported.session));
        } else if (sql::isTemplate(text)) {
            m_evidence.notes.push_back(say("The values for the placeholders of {} are guesses.", m_reported.session));
        }
        return withoutPlaceholders(text, m_catalog, keyAt(m_member.waits()));
    }

    /// The trigger's other statements may have taken the lock that this member holds, or else an earlier firing.
    std::string firing(const StoredProgram& trigger)
    {
        constexpr int firstSerial = 901;
        const auto& heldTable = *m_catalog.table(m_held.table);
        TriggerRow now;
        now.aim(m_reported.sql, *m_catalog.table(m_member.waits().table), keyAt(m_member.waits()));
        // The firing statement has locked its own row by then.
        if (heldTable.name == trigger.table && !trigger.event.ends_with("INSERT") && m_held.coversRecord() &&
            heldTable.clustered())
            for (const auto& [column, value] : keyAt(m_held))
                if (has(heldTable.clustered()->columns(), column))
                    now.old.try_emplace(column, value);
        TriggerRow before;
        for (const auto& inner : sql::statementsInBody(trigger)) {
            now.aim(inner, heldTable, keyAt(m_held));
            before.aim(inner, heldTable, keyAt(m_held));
        }
        if (!before.fresh.empty() || !before.old.empty())
            m_member.hinted = firingStatement(trigger, before, m_catalog, firstSerial + 2 * m_number + 1);
        m_member.statementGuessed = true;
        addOnce(m_evidence.notes,
                say("The report shows a statement of the trigger {}. The one that fired it is a guess.", trigger.name));
        return firingStatement(trigger, now, m_catalog, firstSerial + 2 * m_number);
    }

    void addEarlier()
    {
        const auto& texts = m_reported.earlierStatements;
        const auto& ranks = m_reported.logged.ranks;
        for (std::size_t i = 0; i < texts.size(); ++i) {
            const auto control = sql::controlOf(texts[i]);
            const bool matters =
                control == sql::Control::None || (control == sql::Control::Set && !sql::variablesIn(texts[i]).empty());
            if (!matters || texts[i].ends_with("...") || !runs(texts[i]))
                continue;
            const bool seen = !has(m_reported.earlierDeduced, static_cast<int>(i));
            const bool open = sql::isTemplate(texts[i]);
            m_member.earlier.push_back(
                {.sql = withoutPlaceholders(asSent(texts[i]), m_catalog, open ? keyAt(m_held) : Values()),
                 .basis = seen && !open ? trace::Basis::Seen : trace::Basis::Guessed,
                 .position = i < ranks.size() ? static_cast<std::uint64_t>(ranks[i]) : 0,
                 .note = open && seen ? say("its values. The statement itself was seen.")
                                      : whereSeen(m_reported.logged.source, seen)});
        }
    }

    KnownFacts& m_evidence;
    const Catalog& m_catalog;
    const Strings& m_schemas;
    int m_number;
    Member& m_member;
    const Transaction& m_reported;
    const Lock& m_held;
};

} // namespace

void addMembers(KnownFacts& evidence, const Deadlock& deadlock, const Strings& schemas)
{
    evidence.members = mapped(deadlock.transactions, [](const Transaction& reported) { return Member{reported}; });
    linkMembers(evidence.members, deadlock);
    for (std::size_t i = 0; i < evidence.members.size(); ++i)
        MemberFiller(evidence, i, schemas).run();
}

} // namespace lockscope::reproduction
