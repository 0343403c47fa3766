#include "core/model/lock.h"

#include <array>

namespace lockscope {

std::string_view kindName(LockKind kind)
{
    constexpr std::array names{"record", "gap",      "next-key", "insert-intention",
                               "table",  "auto-inc", "metadata", "user"};
    return names.at(static_cast<std::size_t>(kind));
}

bool Lock::exclusive() const
{
    return mode == "X" || mode == "AUTO-INC" || mode == "EXCLUSIVE" || mode == "SHARED_NO_READ_WRITE";
}

bool Lock::routine() const
{
    if (kind == LockKind::Table)
        return granted && (mode == "IS" || mode == "IX");
    return granted && kind == LockKind::Metadata &&
           (mode == "SHARED_READ" || mode == "SHARED_WRITE" || mode == "INTENTION_EXCLUSIVE");
}

std::string Lock::container() const
{
    const char level = onRecord() ? 'r' : kind == LockKind::Metadata ? 'm' : kind == LockKind::User ? 'u' : 't';
    return fmt::format("{}\x1f{}\x1f{}\x1f{}\x1f{}\x1f", level, schema, table, partition, index);
}

std::string Lock::resource() const
{
    if (!onRecord())
        return container();
    if (key.supremum)
        return container() + (innerPage ? fmt::format("^{}", page.value_or(0)) : "^");
    // Two keys that were cut can read the same; their slots tell them apart.
    const bool bySlot = !key.known() || key.cut;
    return container() + key.identity() + (bySlot ? fmt::format("@{}.{}", page.value_or(0), heapNo) : "");
}

std::string Lock::identity() const
{
    return fmt::format("{}\x1f{}\x1f{}\x1f{}", session, mode, kindName(kind), resource());
}

} // namespace lockscope
