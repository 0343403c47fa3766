#pragma once

#include "core/model/recording.h"
#include "core/server/endpoint.h"
#include "core/sql/statement.h"

namespace lockscope {

/// What the rows of an incident's scenario are chosen by.
struct IncidentClues {
    std::vector<const Table*> tables; ///< Parents first.
    Locks locks;
    std::vector<sql::Statement> statements;
    std::vector<sql::Statement> inserts; ///< Those that added their rows, which therefore were not there before.
};

/// INSERT statements for the rows that the incident needs. With `source`, the rows around the locked keys and those
/// that the statements name are read from there. Rows that are not found, or all of them without `source`, are made up
/// from their keys. `remarks` says which it was.
Strings rowsOfIncident(const IncidentClues& clues, const Endpoint* source, Strings& remarks,
                       const std::stop_token& stop);

} // namespace lockscope
