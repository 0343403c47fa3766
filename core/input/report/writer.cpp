#include "core/input/report/writer.h"

#include "core/sql/quoting.h"

namespace lockscope {
namespace {

std::string_view qualifierOf(const Lock& lock)
{
    switch (lock.kind) {
    case LockKind::Record: return " locks rec but not gap";
    case LockKind::Gap: return lock.key.supremum ? "" : " locks gap before rec";
    case LockKind::InsertIntention:
        return lock.key.supremum ? " insert intention" : " locks gap before rec insert intention";
    default: return "";
    }
}

class ReportWriter {
public:
    /// Gives the number of the first line that it adds.
    int add(const std::string& lines)
    {
        m_text.append(lines).append("\n");
        return std::exchange(m_nextLine, m_nextLine + 1 + static_cast<int>(std::ranges::count(lines, '\n')));
    }

    void addLock(Lock& lock, const std::string& owner)
    {
        const auto rest = fmt::format(
            "table {}.{}{} trx id {} lock mode {}{}{}", sql::quoteName(lock.schema), sql::quoteName(lock.table),
            lock.partition.empty() ? "" : " /* Partition " + sql::quoteName(lock.partition) + " */", owner, lock.mode,
            qualifierOf(lock), lock.granted ? "" : " waiting");
        lock.line = add(lock.onRecord() ? fmt::format("RECORD LOCKS page no {} index {} of {}", lock.page.value_or(0),
                                                      sql::quoteName(lock.index), rest)
                                        : "TABLE LOCK " + rest);
        if (!lock.key.known())
            return;
        lock.line =
            add(fmt::format("Record lock, heap no {} PHYSICAL RECORD: n_fields {}; info bits {}",
                            lock.key.supremum ? 1 : lock.heapNo, lock.key.fields.size(), lock.deleteMarked ? 32 : 0));
        int position = 0;
        for (const auto& field : lock.key.fields)
            add(field ? fmt::format(" {}: len {}; hex {}; asc {};;", position++, field->size(), toHex(*field), *field)
                      : fmt::format(" {}: SQL NULL;", position++));
    }

    const std::string& text() const { return m_text; }

private:
    std::string m_text;
    int m_nextLine = 1;
};

} // namespace

void rewriteRawText(Deadlock& deadlock)
{
    ReportWriter writer;
    int number = 0;
    for (auto& member : deadlock.transactions) {
        writer.add(fmt::format("*** ({}) TRANSACTION:", ++number));
        member.line = writer.add(
            fmt::format("TRANSACTION {}, ACTIVE {} sec\n{} lock struct(s), {} row lock(s), undo log entries {}\n"
                        "MySQL thread id {}, query id 0 {}\n{}",
                        member.id, member.activeSeconds, member.lockStructs, member.rowLocks, member.undoEntries,
                        member.thread, member.account, member.sql));
        if (!member.holds.empty())
            writer.add(fmt::format("*** ({}) HOLDS THE LOCK(S):", number));
        for (auto& lock : member.holds)
            writer.addLock(lock, member.id);
        if (member.waits) {
            writer.add(fmt::format("*** ({}) WAITING FOR THIS LOCK TO BE GRANTED:", number));
            writer.addLock(*member.waits, member.id);
        }
    }
    for (auto& lock : deadlock.bystanders)
        lock.line = 0;
    if (deadlock.victim > 0)
        writer.add(fmt::format("*** WE ROLL BACK TRANSACTION ({})", deadlock.victim));
    deadlock.raw = writer.text();
}

} // namespace lockscope
