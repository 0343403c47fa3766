#pragma once

#include "core/base/model/deadlock.h"

namespace lockscope {

struct ServerVersion {
    bool mariaDb = false;
    int first = 0;
    int second = 0;
    int third = 0;

    /// From `8.4.2` or `10.11.6-MariaDB-0+deb12u1`.
    static ServerVersion parse(std::string_view text);
    /// From `mysql 8.4` or `mariadb`, as scenarios and logs name a server.
    static ServerVersion named(std::string_view kind);

    /// Whether, as shipped, it fails a write to a row that has changed since the transaction's first read.
    bool checksSnapshots() const { return mariaDb && (first > 11 || (first == 11 && second >= 6)); }
    bool hasDataLocks() const { return !mariaDb && first >= 8; }
    /// How it prints its reports.
    Dialect dialect() const
    {
        return mariaDb ? Dialect::MariaDb : hasDataLocks() ? Dialect::MySql8 : Dialect::MySqlOld;
    }
    /// `mysql-8.4`
    std::string id() const;
    /// `MySQL 8.4.2`
    std::string name() const;
    /// Whether a choice such as `8.4`, `mariadb` or `mysql-5.7` names this version.
    bool matches(std::string_view choice) const;
};

} // namespace lockscope
