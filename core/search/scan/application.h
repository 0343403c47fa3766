#pragma once

#include "core/scenario/scenario.h"
#include "core/search/scan/needs.h"

namespace lockscope::scan {

/// What all parts of a scan know about the application's database. It does not change once the search has begun.
struct Application {
    explicit Application(std::shared_ptr<const Catalog> definitions)
        : catalog(std::move(definitions)), domains(*catalog)
    {
    }

    std::shared_ptr<const Catalog> catalog;
    Domains domains;
    std::string server;      ///< Such as `mariadb 11.8`, where the scan's server locks as that does; else empty.
    Strings lackingRoutines; ///< Those that it calls, in capitals, which neither the dump nor the server has.
    Strings lockedWhole;     ///< The tables that it takes with LOCK TABLES.
    /// For some tables, the values of a row that the log inserts.
    std::map<const Table*, Cells> exampleRows;

    /// The statements that set up what these ones reach, with the dump's rows and no others.
    std::vector<SetupStatement> setupFor(const Strings& statements) const;
};

/// Requests that are to run at the same time.
struct RequestGroup {
    std::vector<Request> requests;
    OptionalRows optionalRows = OptionalRows::AsDumped;
    bool speculative = false; ///< In an order that the log never shows, so a deadlock is only a doubt.

    std::vector<Need> needs(const Application& application) const;
};

} // namespace lockscope::scan
