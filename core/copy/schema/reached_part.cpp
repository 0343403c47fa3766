#include "core/copy/schema/reached_part.h"

#include "core/sql/literal.h"
#include "core/sql/names.h"
#include "core/sql/program.h"
#include "core/sql/statement.h"

#include <set>

namespace lockscope {
namespace {

constexpr std::size_t mostNeighbours = 24;

class ReachFinder {
public:
    explicit ReachFinder(const Catalog& catalog) : m_catalog(catalog)
    {
        for (const auto& table : catalog.tables) {
            m_tables.emplace(lower(table.name), &table);
            for (const auto& key : table.foreignKeys)
                m_children.emplace(lower(key.parent), std::pair(&table, &key));
        }
        for (const auto& program : catalog.programs)
            m_programs.emplace(lower(program.kind == ProgramKind::Trigger ? program.table : program.name), &program);
    }

    void add(std::string_view code)
    {

        m_pending.push_back(code);
        while (!m_pending.empty()) {
            const auto next = m_pending.back();
            m_pending.pop_back();
            follow(next);
        }
    }

    void addNeighbours()
    {
        Strings neighbours;
        for (const auto& name : m_used)
            for (auto [child, end] = m_children.equal_range(name); child != end; ++child)
                neighbours.push_back(child->second.first->name);
        for (const auto& [handle, program] : m_programs)
            if (std::ranges::any_of(sql::namesIn(program->definition),
                                    [&](const std::string& name) { return m_used.contains(lower(name)); }))
                neighbours.insert(neighbours.begin(), handle);
        neighbours.resize(std::min(neighbours.size(), mostNeighbours));
        for (const auto& name : neighbours)
            add(sql::quoteName(name));
    }

    Catalog result() const
    {
        Catalog part{.collation = m_catalog.collation};
        for (const auto& table : m_catalog.tables)
            if (const auto name = lower(table.name); m_used.contains(name) || m_linked.contains(name))
                part.tables.push_back(table);
        for (const auto& program : m_catalog.programs) {
            if (!m_reached.contains(&program))
                continue;
            part.programs.push_back(program);
            if (program.kind != ProgramKind::Trigger)
                (program.kind == ProgramKind::View ? part.views : part.routines).push_back(program.name);
        }
        return part;
    }

private:
    void follow(std::string_view code)
    {
        auto all = mapped(sql::namesIn(code), lower);
        // Dynamic SQL has the names of its tables in strings, of the procedure or of the call.
        if (has(all, "call") || has(all, "execute"))
            for (const auto& constant : sql::constantsIn(code))
                std::ranges::move(mapped(sql::namesIn(constant.value), lower), std::back_inserter(all));
        const std::set names(all.begin(), all.end());
        const bool deletes = names.contains("delete") || names.contains("replace");
        Strings assigned;
        if (names.contains("update")) {
            auto statements = mapped(sql::innerStatements(code), &sql::BodyStatement::text);
            statements.emplace_back(code);
            for (const auto& statement : statements)
                for (const auto& assignment : sql::analyze(statement).assignments)
                    assigned.push_back(assignment.column);
        }
        for (const auto& name : names) {
            use(name);
            if (deletes || !assigned.empty())
                linkChildren(name, deletes, assigned);
        }
    }

    void use(const std::string& name)
    {
        for (auto [each, end] = m_programs.equal_range(name); each != end; ++each)
            if (m_reached.insert(each->second).second)
                m_pending.emplace_back(each->second->definition);
        for (auto [each, end] = m_tables.equal_range(name); each != end; ++each) {
            m_used.insert(name);
            for (const auto& key : each->second->foreignKeys)
                m_linked.insert(lower(key.parent));
        }
    }

    void linkChildren(const std::string& parent, bool deletes, const Strings& assigned)
    {
        for (auto [each, end] = m_children.equal_range(parent); each != end; ++each) {
            const auto& [child, key] = each->second;
            if (!deletes &&
                !findIf(assigned, [key = key](const auto& name) { return containsName(key->parentColumns, name); }))
                continue;
            m_linked.insert(lower(child->name));
            if (key->cascades && m_cascaded.insert(child).second)
                linkChildren(lower(child->name), true, {});
        }
    }

    const Catalog& m_catalog;
    std::multimap<std::string, const Table*> m_tables;
    std::multimap<std::string, std::pair<const Table*, const ForeignKey*>> m_children;
    std::multimap<std::string, const StoredProgram*> m_programs; ///< A trigger stands under its table.
    std::vector<std::string_view> m_pending;
    std::set<std::string> m_used;
    std::set<std::string> m_linked; ///< Reached only by foreign keys, which fire no triggers.
    std::set<const Table*> m_cascaded;
    std::set<const StoredProgram*> m_reached;
};

} // namespace

Catalog reachedPart(const Catalog& catalog, const Strings& statements, Around around)
{
    ReachFinder finder(catalog);
    for (const auto& statement : statements)
        finder.add(statement);
    if (around == Around::Yes)
        finder.addNeighbours();
    return finder.result();
}

Strings statementsOf(const Deadlock& deadlock)
{
    Strings statements;
    for (const auto& member : deadlock.transactions) {
        for (const auto& texts : {member.earlierStatements, {member.sql, member.logged.sent}, member.logged.later})
            statements.insert(statements.end(), texts.begin(), texts.end());
        for (const auto& lock : member.holds)
            addOnce(statements, sql::quoteName(lock.table));
        if (member.waits)
            statements.push_back(sql::quoteName(member.waits->table));
    }
    return statements;
}

Strings statementsOf(const Recording& incidents)
{
    std::set<std::string> statements;
    for (const auto& deadlock : incidents.deadlocks)
        for (auto& statement : statementsOf(deadlock))
            statements.insert(std::move(statement));
    for (int i = 0; i < incidents.size(); ++i) {
        if (incidents.moment(i).kind != MomentKind::Waits && incidents.moment(i).kind != MomentKind::Timeout)
            continue;
        const auto frame = incidents.frame(i);
        for (const auto& lock : frame->locks)
            statements.insert(sql::quoteName(lock.table));
        for (const auto& session : frame->sessions) {
            statements.insert(session.sql);
            statements.insert(session.statements.begin(), session.statements.end());
        }
    }
    return {statements.begin(), statements.end()};
}

} // namespace lockscope
