#pragma once

#include "core/base/model/table.h"
#include "core/input/trace/log_entry.h"

namespace lockscope::trace {

/// When the file was begun, if it is a binary log as the server writes it, gzipped or not.
std::optional<Microseconds> startOfBinaryLog(const std::string& path);

/// What comes before a cut or a damaged event is read, and `warnings` says so. `reached` gets the file position.
void readBinaryLog(const std::string& path, const EntrySink& sink, const Catalog* catalog, Strings& warnings,
                   const std::function<void(std::size_t)>& reached);

/// For what `mysqlbinlog` and `mariadb-binlog` print, with or without `--verbose` and the BINLOG statements.
std::unique_ptr<LineParser> printedBinaryLogParser(const EntrySink& sink, const Catalog* catalog);

} // namespace lockscope::trace
