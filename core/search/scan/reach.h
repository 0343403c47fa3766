#pragma once

#include "core/search/scan/request.h"

#include <array>

namespace lockscope::scan {

enum class Access { Shared, Inserting, Exclusive };

/// The tables in which a statement may lock, through triggers, views, routines and foreign keys too. It errs on the
/// side of too many, since it only rules pairs out.
struct LockedTables {
    std::map<std::string, Access> tables;
    bool manyRows = false; ///< It may lock several records, in an order of its own.

    void add(const std::string& table, Access access);
    /// The tables in which one may have to wait for the other.
    Strings contested(const LockedTables& other, const Catalog& catalog) const;
};

LockedTables lockedTablesOf(const Line& line, const Catalog& catalog);

/// By place in the template.
struct TemplateReach {
    std::vector<LockedTables> places;
    std::vector<bool> repeated;

    LockedTables whole; ///< Of all places together.

    /// Whether it can hold the locks of one place while it asks for those of another.
    bool holdsWhileAsking(std::size_t held, std::size_t asked) const;
};

/// Whether each can hold something that the other asks for later.
bool couldFormCycle(const TemplateReach& a, const TemplateReach& b, const Catalog& catalog);

/// Three templates, of which each holds a table that the one before it asks for.
struct Ring {
    std::array<std::size_t, 3> templates;
    std::array<std::size_t, 3> holdingPlaces;
    Strings tables;
};

/// Rings over three different tables. It stops after one more than `most`.
std::vector<Ring> findRings(const std::vector<const TemplateReach*>& templates, const Catalog& catalog,
                            std::size_t most);

} // namespace lockscope::scan
