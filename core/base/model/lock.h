#pragma once

#include "core/base/model/key.h"

#include <cstdint>

namespace lockscope {

enum class LockKind { Record, Gap, NextKey, InsertIntention, Table, AutoInc, Metadata, User };

std::string_view kindName(LockKind kind);

/// One field of a record, as the InnoDB monitor dumps it.
struct RawField {
    std::string bytes;
    bool null = false;
    bool cut = false;
};

struct Lock {
    std::string session;
    std::string schema;
    std::string table; ///< For a user lock, its name.
    std::string partition;
    std::string index;
    std::optional<std::int64_t> page;
    int heapNo = 0; ///< The record's slot in its page; 0 when unknown.
    std::string mode;
    LockKind kind = LockKind::Record;
    Key key;
    bool granted = true;
    bool paused = false;   ///< Not granted, and resting at its own breakpoint.
    bool inferred = false; ///< Deduced, not listed by the server.
    bool deleteMarked = false;
    bool innerPage = false; ///< On the supremum of a page that is not the index's last.
    int step = 0;           ///< The step that took it; 0 when unknown.
    int order = 0;          ///< Locks with a smaller number were asked for earlier; 0 when unknown.
    int line = 0;           ///< In the report that it was read from.
    std::vector<RawField> dump;
    /// What took it on the statement's behalf, such as `trigger take_stock` or `foreign key fk_1`; else empty.
    std::string origin;
    bool instantRow = false; ///< Its table was altered instantly, so the fields after its key can be in any order.

    bool onRecord() const { return kind <= LockKind::InsertIntention; }
    bool coversRecord() const { return kind == LockKind::Record || kind == LockKind::NextKey; }
    bool coversGap() const { return kind == LockKind::Gap || kind == LockKind::NextKey; }
    bool exclusive() const;
    /// Intention and plain metadata locks come with every statement, and matter only when someone waits.
    bool routine() const;

    /// Equal for locks in the same index, or on the same table or name.
    std::string container() const;
    bool sameContainer(const Lock& other) const;
    /// Equal for locks on the same record, table or name.
    std::string resource() const;
    /// Equal for the same lock in different frames, granted or not.
    std::string identity() const;
};

using Locks = std::vector<Lock>;

} // namespace lockscope
