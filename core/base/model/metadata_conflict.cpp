#include "core/base/model/conflict.h"

#include <array>

namespace lockscope {
namespace {

/// A mode, the granted modes that it waits for, and the waiting ones that it lets go first. Modes go by their letters.
struct MetadataRule {
    std::string_view mode;
    char letter;
    std::string_view waitsFor;
    std::string_view yieldsTo;
};

/// Yielding to a stronger request that is still waiting is what makes a pile-up.
constexpr std::array<MetadataRule, 10> objectRules{{{"SHARED", 's', "X", "X"},
                                                    {"SHARED_HIGH_PRIO", 'h', "X", ""},
                                                    {"SHARED_READ", 'r', "RX", "RX"},
                                                    {"SHARED_WRITE", 'w', "oWRX", "WRX"},
                                                    {"SHARED_WRITE_LOW_PRIO", 'l', "oWRX", "oWRX"},
                                                    {"SHARED_UPGRADABLE", 'u', "uWRX", "X"},
                                                    {"SHARED_READ_ONLY", 'o', "wlRX", "wRX"},
                                                    {"SHARED_NO_WRITE", 'W', "wluWRX", "X"},
                                                    {"SHARED_NO_READ_WRITE", 'R', "rwluoWRX", "X"},
                                                    {"EXCLUSIVE", 'X', "shrwluoWRX", ""}}};

/// On a schema, a tablespace, or the whole server. Against each other, the last two behave as on an object.
constexpr std::array<MetadataRule, 3> scopeRules{
    {{"INTENTION_EXCLUSIVE", 'i', "sX", "sX"}, {"SHARED", 's', "iX", "X"}, {"EXCLUSIVE", 'X', "isX", ""}}};

/// MariaDB's one lock for BACKUP STAGE, FLUSH TABLES WITH READ LOCK, and the statements that those stop.
constexpr std::array<MetadataRule, 14> backupRules{{{"BACKUP_START", '0', "01234b", "1234b"},
                                                    {"BACKUP_FLUSH", '1', "0", ""},
                                                    {"BACKUP_WAIT_FLUSH", '2', "0m", ""},
                                                    {"BACKUP_WAIT_DDL", '3', "0md", ""},
                                                    {"BACKUP_WAIT_COMMIT", '4', "0msdc", ""},
                                                    {"BACKUP_FTWRL1", 'f', "mtsda", ""},
                                                    {"BACKUP_FTWRL2", 'F', "mtsdac", ""},
                                                    {"BACKUP_DML", 'm', "1234fF", "1234fF"},
                                                    {"BACKUP_TRANS_DML", 't', "fF", "fF"},
                                                    {"BACKUP_SYS_DML", 's', "4fF", "4fF"},
                                                    {"BACKUP_DDL", 'd', "34fFb", "34fFb"},
                                                    {"BACKUP_BLOCK_DDL", 'b', "01234bd", "0"},
                                                    {"BACKUP_ALTER_COPY", 'a', "fF", "fF"},
                                                    {"BACKUP_COMMIT", 'c', "4F", "4F"}}};

std::optional<bool> conflictBy(const auto& rules, const Lock& request, const Lock& other)
{
    const auto* asked = findIf(rules, [&](const MetadataRule& rule) { return rule.mode == request.mode; });
    const auto* there = findIf(rules, [&](const MetadataRule& rule) { return rule.mode == other.mode; });
    if (!asked || !there)
        return std::nullopt;
    return has(other.granted ? asked->waitsFor : asked->yieldsTo, there->letter);
}

} // namespace

bool metadataLocksConflict(const Lock& request, const Lock& other)
{
    for (const auto conflict : {conflictBy(objectRules, request, other), conflictBy(scopeRules, request, other),
                                conflictBy(backupRules, request, other)})
        if (conflict)
            return *conflict;
    // Of a mode that is unknown here, only a holder can be in the way.
    return other.granted;
}

} // namespace lockscope
