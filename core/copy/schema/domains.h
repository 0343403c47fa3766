#pragma once

#include "core/base/model/table.h"

#include <map>
#include <set>

namespace lockscope {

/// Which columns hold the same kind of key. A domain is named after the column that the others refer to, such as
/// `customer.id`: by a foreign key or, since many applications declare none, by a name such as `customer_id`.
class Domains {
public:
    explicit Domains(const Catalog& catalog);

    /// Empty for a column that is in no index and refers to nothing.
    const std::string& of(const Column* column) const;
    /// The table whose single-column primary key the domain is; else null.
    const Table* owner(const std::string& domain) const;
    /// Whether the server hands out its values.
    bool isGenerated(const std::string& domain) const;
    /// Whether a value of it names a thing by itself, as an id or an email address does and a status does not.
    bool identifies(const std::string& domain) const { return m_identifying.contains(domain); }
    bool isInUniqueKey(const std::string& domain) const { return m_inUniqueKeys.contains(domain); }

private:
    std::map<const Column*, std::string> m_domains;
    std::map<std::string, const Table*> m_owners;
    std::set<std::string> m_identifying;
    std::set<std::string> m_inUniqueKeys;
};

/// The primary key, if that is one column; else null.
const Column* soleKeyOf(const Table& table);

} // namespace lockscope
