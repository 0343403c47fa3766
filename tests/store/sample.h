#pragma once

#include "core/base/model/recording.h"

namespace lockscope::test {

/// A recording in which no field has its default value. tests/cases/recordings/format-1.lockscope holds it.
inline Recording sampleRecording()
{
    const Key key{{"水獭", std::nullopt, std::string("\xff\0z", 3)}, true, true, true};
    const Lock lock{"A",   "shop", "t",  "p0", "i",  4, 2, "X", LockKind::NextKey,         key,
                    false, true,   true, true, true, 1, 3, 9,   {{"\x80\x01", true, true}}};
    const ResultSet rows{{"id", "n"}, {{"1", std::nullopt}}};
    const Column column{"n",   ColumnType::Enum, "enum('a')", true, false, true, true, true, true, 3, 2,
                        "gbk", "gbk_bin",        {"a"}};
    const Table table{"shop",
                      "t",
                      "CREATE TABLE t",
                      {column},
                      {{"i", true, {{"n", 5, true}}}},
                      {{"f", {"n"}, "p", {"id"}, true}},
                      {"p0"},
                      {"n"},
                      true};
    const Transaction member{"77",   "A",  12, "app", "UPDATE t", true, {"BEGIN"}, {},   1,
                             {lock}, lock, 2,  3,     4,          5,    6,         true, 7};
    Recording recording{Source::Capture,
                        "title",
                        "MySQL",
                        {},
                        "scenario",
                        "raw",
                        {"A", "B"},
                        std::make_shared<Catalog>(Catalog{{table}, {"v"}, {"r"}}),
                        {{1, "A", "SELECT 1", "@x", "t.i (1)", "note", StepStatus::Done, true, 1213, "message", 0, rows,
                          rows, 0, 0, 0}},
                        {{DeadlockKind::TooDeep,
                          Dialect::MariaDb,
                          "2024-02-29 01:02:03",
                          "gap",
                          1,
                          {member},
                          {lock},
                          {"caveat"},
                          "text",
                          8}},
                        {{"gap", {"s"}, {"t"}, 3, "first", "last", {{"2024", 3}}, {0}}},
                        {},
                        {},
                        {{"check", true, "detail"}},
                        {"warning"},
                        true};
    recording.append(
        {MomentKind::Deadlock, 1, 0, "headline", {{"B", 2}}, 1'709'168'523'000, 2, 1.5},
        {{lock, lock},
         {{"A", "B", 0, 1, "cause"}},
         {{"A", Activity::Paused, true, true, 1, "sql", "SERIALIZABLE", "u@h", "77", 4, 0.25, {"BEGIN"}, true}},
         {std::make_shared<IndexStrip>(IndexStrip{"t", "p0", "i", {{key, RecordState::Deleted, false}}, false})},
         {std::make_shared<TableData>(TableData{"t", rows, {true, false}, true})},
         {"B"},
         {"note"}});
    return recording;
}

} // namespace lockscope::test
