#include "core/fix/advice/rewrite.h"

#include "core/sql/fingerprint.h"
#include "core/sql/quoting.h"
#include "core/sql/settings.h"
#include "core/sql/statement.h"

#include <set>

namespace lockscope::advice {
namespace {

Locks contestedLocks(const Recording& replay)
{
    Locks locks;
    std::set<std::string> seen;
    for (int i = 0; i < replay.size(); ++i) {
        const auto frame = replay.frame(i);
        for (const auto& wait : frame->waits)
            for (const auto* lock : {frame->lock(wait.request), frame->lock(wait.obstacle)})
                if (lock && seen.insert(lock->identity() + std::to_string(lock->step)).second)
                    locks.push_back(*lock);
    }
    return locks;
}

Step withoutStory(const Step& step)
{
    return {.session = step.session, .sql = step.sql, .condition = step.condition, .line = step.line};
}

bool doesWork(const Line* line)
{
    const auto& statement = line->statement;
    const bool onlyLooks =
        statement.verb == sql::Verb::Select && !statement.locksRows() && statement.into.empty() && !line->inTransaction;
    return !onlyLooks && (statement.verb != sql::Verb::Set || !statement.tables.empty());
}

} // namespace

Case::Case(const Scenario& original, const Recording& failing, const std::vector<Locks>& lockedAlone)
    : scenario(original), replay(failing), catalog(*failing.catalog)
{
    std::set<int> contested;
    for (const auto& lock : contestedLocks(replay)) {
        contested.insert(lock.step);
        addOnce(contestedTables, lock.table);
        const auto* step = replay.step(lock.step);
        for (const auto& origin :
             step ? sql::originsOf(lock, sql::analyze(step->sql), catalog) : std::vector<sql::LockOrigin>())
            for (const auto& program : catalog.programs)
                if (origin.kind == sql::LockOrigin::Kind::Trigger && program.kind == ProgramKind::Trigger &&
                    program.name == origin.name)
                    addOnce(triggers, &program);
    }
    std::set<std::string> open;
    std::map<std::string, bool> manualCommit;
    for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
        const auto& step = scenario.steps[i];
        if (step.isResume())
            continue;
        Line line{i, &step, {sql::analyze(step.sql)}};
        line.table = line.statement.opaque ? nullptr : catalog.table(line.statement.table());
        line.locked = lockedAlone.at(i);
        if (line.statement.verb == sql::Verb::Begin)
            open.insert(step.session);
        if (const auto autocommit = sql::changeMadeBy(step.sql).autocommit)
            manualCommit[step.session] = !*autocommit;
        line.commitsByHand = manualCommit[step.session];
        line.inTransaction = open.contains(step.session) || manualCommit[step.session];
        if (line.statement.endsTransaction())
            open.erase(step.session);
        // The same statement with other values is the same line of the application, and gets the same change.
        for (const auto& record : replay.steps) {
            line.culprit |=
                contested.contains(record.number) && sql::fingerprint(record.sql) == sql::fingerprint(step.sql);
            if (record.sql == step.sql && record.plan)
                line.statement.plan = &*record.plan;
        }
        lines.push_back(std::move(line));
    }
}

std::vector<TransactionLines> Case::transactions() const
{
    using enum sql::Verb;
    std::vector<TransactionLines> all;
    for (const auto& session : scenario.sessions()) {
        all.emplace_back();
        for (const auto* line : of(session)) {
            const auto& statement = line->statement;
            const bool isSetting = statement.verb == Set && statement.tables.empty() && all.back().body.empty();
            if (statement.endsTransaction())
                all.back().end = line;
            else if (statement.verb != Begin && !isSetting)
                all.back().body.push_back(line);
            if (statement.endsTransaction() || statement.verb == Begin || !line->inTransaction)
                all.emplace_back();
        }
    }
    std::erase_if(all, [](const TransactionLines& each) { return each.body.empty(); });
    return all;
}

std::vector<const Line*> Case::of(const std::string& session) const
{
    std::vector<const Line*> own;
    for (const auto& line : lines)
        if (line.step->session == session)
            own.push_back(&line);
    return own;
}

std::vector<const Line*> Case::workOf(const std::string& session) const
{
    auto own = of(session);
    while (!own.empty() && !doesWork(own.back()))
        own.pop_back();
    own.erase(own.begin(), std::ranges::find_if(own, [](const Line* line) {
                  return doesWork(line) || line->statement.verb == sql::Verb::Select;
              }));
    return own;
}

Strings Case::writers() const
{
    Strings sessions;
    for (const auto& line : lines)
        if (line.statement.locksRows() || line.statement.verb == sql::Verb::Call ||
            line.statement.verb == sql::Verb::Ddl)
            addOnce(sessions, line.step->session);
    return sessions;
}

const Line* Case::before(const Line& line, const std::function<bool(const Line&)>& test) const
{
    const Line* found = nullptr;
    for (const auto* other : of(line.step->session))
        if (other->position < line.position && test(*other))
            found = other;
    return found;
}

const Line* Case::after(const Line& line, const std::function<bool(const Line&)>& test) const
{
    return findIf(lines, [&](const Line& other) {
        return other.step->session == line.step->session && other.position > line.position && test(other);
    });
}

Rewrite::Rewrite(const Case& incident) : m_scenario(incident.scenario)
{
    // The notes and the description tell the story of the unchanged scenario.
    m_scenario.description.clear();
    for (const auto& step : std::exchange(m_scenario.steps, {}))
        m_slots.emplace_back(Slot{.step = withoutStory(step)}).step->pause = step.pause;
}

void Rewrite::addSetup(const std::string& statement)
{
    if (!has(mapped(m_scenario.setup, &SetupStatement::sql), statement))
        m_scenario.setup.push_back({statement});
    m_changed = true;
}

void Rewrite::insertBefore(const Line& line, std::string statement, std::string condition)
{
    m_slots[line.position].before.push_back(
        {.session = line.step->session, .sql = std::move(statement), .condition = std::move(condition)});
    m_changed = true;
}

void Rewrite::insertAfter(const Line& line, std::string statement, std::string condition)
{
    m_slots[line.position].after.push_back(
        {.session = line.step->session, .sql = std::move(statement), .condition = std::move(condition)});
    m_changed = true;
}

void Rewrite::replace(const Line& line, std::string statement, std::optional<std::string> condition)
{
    // The changed statement may never come to the record of its pause.
    Step step{.session = line.step->session,
              .sql = std::move(statement),
              .condition = std::move(condition).value_or(line.step->condition),
              .line = line.step->line};
    if (line.statement.opaque || (step.sql == line.step->sql && step.condition == line.step->condition))
        return;
    m_slots[line.position].step = std::move(step);
    m_changed = true;
}

void Rewrite::remove(const Line& line)
{
    m_slots[line.position].step.reset();
    m_changed = true;
}

void Rewrite::reorder(const Lines& places, const Lines& lines)
{
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (places[i] != lines[i]) {
            m_slots[places[i]->position].step = withoutStory(*lines[i]->step);
            m_changed = true;
        }
    }
}

void Rewrite::moveAfter(const Line& line, const Line& target)
{
    remove(line);
    m_slots[target.position].after.push_back(withoutStory(*line.step));
}

std::vector<Scenario> Rewrite::result() const
{
    if (!m_changed)
        return {};
    auto changed = m_scenario;
    std::set<std::string> pausing;
    for (const auto& slot : m_slots) {
        changed.steps.insert(changed.steps.end(), slot.before.begin(), slot.before.end());
        if (slot.step && slot.step->pause)
            pausing.insert(slot.step->session);
        if (slot.step && (!slot.step->isResume() || pausing.erase(slot.step->session) > 0))
            changed.steps.push_back(*slot.step);
        changed.steps.insert(changed.steps.end(), slot.after.begin(), slot.after.end());
    }
    return {changed};
}

std::string both(const std::string& first, const std::string& second)
{
    const auto guarded = [](const std::string& text) {
        return sql::analyzeExpression(text).applies({"OR", "XOR", "||"}) ? fmt::format("({})", text) : text;
    };
    return first.empty() || second.empty() ? first + second : fmt::format("{} AND {}", guarded(first), guarded(second));
}

std::string withTerms(const sql::Statement& statement, const Strings& first, const Strings& last)
{
    const auto terms = both(both(join(first, " AND "), statement.at(statement.where)), join(last, " AND "));
    return statement.with(statement.where, statement.where.empty() ? " WHERE " + terms : terms);
}

std::string inChunks(const sql::Statement& statement, const Table& table, std::uint64_t rows)
{
    const auto* key = table.clustered() ? table.column(table.clustered()->parts.front().column) : nullptr;
    if (!key || key->type != ColumnType::Integer || !statement.changes() || !statement.simple() ||
        !statement.limit.empty() || statement.assignment(key->name))
        return {};
    return withTerms(statement, {fmt::format("{0} >= @first AND {0} < @first + {1}", sql::writeName(key->name), rows)},
                     {});
}

std::string withBareColumns(const sql::Statement& statement, const Table& table)
{
    using Kind = sql::Expression::Kind;
    const auto isDay = [&](const sql::Expression& value) {
        const auto text = sql::constantValue(statement.at(value.span));
        return (text.size() == 10 && hasShape(text, "0000-00-00")) ||
               (value.kind == Kind::Call && value.name == "CURDATE") || sameName(text, "CURRENT_DATE");
    };
    const auto changed = statement.withParts([&](const sql::Expression& part) -> std::optional<std::string> {
        if (part.kind != Kind::Operator || part.operands.size() != 2 || part.span.begin < statement.where.begin ||
            part.span.end > statement.where.end)
            return std::nullopt;
        const auto& call = part.operands.front();
        if (call.kind != Kind::Call || call.name != "DATE" || call.operands.size() != 1 ||
            call.operands.front().kind != Kind::Column || !table.isIndexed(call.operands.front().name) ||
            !isDay(part.operands.back()))
            return std::nullopt;
        static const std::map<std::string, std::string> ranges{{"=", "{0} >= {1} AND {0} < {1} + INTERVAL 1 DAY"},
                                                               {"<", "{0} < {1}"},
                                                               {"<=", "{0} < {1} + INTERVAL 1 DAY"},
                                                               {">", "{0} >= {1} + INTERVAL 1 DAY"},
                                                               {">=", "{0} >= {1}"}};
        if (!ranges.contains(part.name))
            return std::nullopt;
        const auto range = fmt::format(fmt::runtime(ranges.at(part.name)), statement.at(call.operands.front().span),
                                       statement.at(part.operands.back().span));
        const bool standsAlone = has(mapped(statement.conditions, &sql::Condition::text), statement.at(part.span));
        return standsAlone ? range : fmt::format("({})", range);
    });
    return statement.simple() && changed != statement.text ? changed : "";
}

std::string indexParts(const Table& table, const Strings& columns)
{
    const auto partOf = [&](const std::string& name) {
        const auto& type = table.column(name)->declaration;
        return sql::writeName(name) + (type.ends_with("text") || type.ends_with("blob") ? "(63)" : "");
    };
    return join(mapped(columns, partOf), ", ");
}

std::string indexFor(const sql::Statement& statement, const Table& table)
{
    auto columns = equalityColumns(statement, table);
    for (const auto& term : conditionsOn(statement, table))
        addOnce(columns, table.column(term.column)->name);
    const auto covers = [&](const Index& index) {
        const auto own = index.columns();
        return own.size() >= columns.size() && std::is_permutation(columns.begin(), columns.end(), own.begin());
    };
    return columns.empty() || findIf(table.indexes, covers)
               ? ""
               : fmt::format("ALTER TABLE {} ADD INDEX ({})", sql::writeName(table.name), indexParts(table, columns));
}

bool comesFirst(const Strings& a, const Strings& b)
{
    const auto keyOf = [](const Strings& literals) {
        return Key{mapped(literals, [](const std::string& each) { return Value(sql::constantValue(each)); })};
    };
    return compareKeys(keyOf(a), keyOf(b), {}) < 0;
}

std::string nameList(const Strings& names)
{
    return join(mapped(names, sql::writeName), ", ");
}

std::vector<Scenario> alternatives(std::initializer_list<std::vector<Scenario>> ways)
{
    std::vector<Scenario> all;
    for (const auto& way : ways)
        for (const auto& scenario : way)
            if (!has(mapped(all, writeScenario), writeScenario(scenario)))
                all.push_back(scenario);
    return all;
}

} // namespace lockscope::advice
