#include "core/search/load/generated_ids.h"

#include "core/copy/schema/domains.h"
#include "core/sql/binding.h"
#include "core/sql/statement.h"

namespace lockscope::load {

/// An id is taken for a generated one if a job names it after its own INSERT, and it is higher than any before it.
class GeneratedIds::Finder {
public:
    Finder(GeneratedIds& ids, const Catalog& catalog, Connection& tables)
        : m_ids(ids), m_catalog(catalog), m_domains(catalog), m_tables(tables)
    {
    }

    void read(std::size_t job)
    {
        m_unnamedInserts.clear();
        const auto& statements = m_ids.m_jobs[job].statements;
        for (Place place{job}; place.statement < statements.size(); ++place.statement) {
            const auto statement = sql::analyze(statements[place.statement]);
            for (const auto& literal : sql::literalsOf(statement)) {
                const auto& domain = m_domains.of(sql::columnOf(literal, statement, m_catalog).column);
                const auto value = toNumber<std::uint64_t>(sql::constantValue(statement.at(literal.span)));
                if (value && m_domains.isGenerated(domain))
                    note(place, literal, domain, *value);
            }
            if (const auto* key = generatedKeyOf(statement))
                m_unnamedInserts[m_domains.of(key)] = place;
        }
    }

private:
    const Column* generatedKeyOf(const sql::Statement& insert) const
    {
        const bool plain = insert.verb == sql::Verb::Insert && insert.insertRows.size() == 1 && !insert.upsert;
        const auto* table = plain ? m_catalog.table(insert.table()) : nullptr;
        const auto* key = table ? soleKeyOf(*table) : nullptr;
        if (!key || !key->autoIncrement)
            return nullptr;
        return toNumber<std::uint64_t>(
                   sql::constantValue(sql::insertedValue(insert, *table, key->name).value_or("0"))) > 0U
                   ? nullptr
                   : key;
    }

    std::uint64_t& highestOf(const std::string& domain)
    {
        const auto [highest, isNew] = m_highest.try_emplace(domain);
        if (const auto& table = *m_domains.owner(domain); isNew)
            highest->second = toNumber<std::uint64_t>(m_tables.value(fmt::format("SELECT MAX({}) FROM {}",
                                                                                 sql::quoteName(soleKeyOf(table)->name),
                                                                                 sql::quoteName(table.name))))
                                  .value_or(0);
        return highest->second;
    }

    void note(const Place& place, const sql::Literal& literal, const std::string& domain, std::uint64_t value)
    {
        auto& highest = highestOf(domain);
        if (literal.use != sql::ValueUse::Compared && value > highest) {
            highest = value;
            if (const auto insert = m_unnamedInserts.extract(domain)) {
                m_known[{domain, value}] = insert.mapped();
                m_ids.m_inserts[insert.mapped()] = m_ids.m_actual.size();
                m_ids.m_actual.push_back(0);
            }
        }
        const auto insert = m_known.find({domain, value});
        if (insert == m_known.end())
            return;
        m_ids.m_mentions[place].push_back({literal.span, m_ids.m_inserts.at(insert->second)});
        if (auto& maker = m_ids.m_makers[place.job]; insert->second.job != place.job)
            maker = std::max(maker.value_or(0), insert->second.job);
    }

    GeneratedIds& m_ids;
    const Catalog& m_catalog;
    Domains m_domains;
    Connection& m_tables;
    std::map<std::string, std::uint64_t> m_highest;
    std::map<std::string, Place> m_unnamedInserts; ///< Of the present job, by domain.
    std::map<std::pair<std::string, std::uint64_t>, Place> m_known;
};

GeneratedIds::GeneratedIds(const Jobs& jobs, const Catalog& catalog, Connection& tables)
    : m_jobs(jobs), m_makers(mapped(jobs, &Job::maker))
{
    Finder finder(*this, catalog, tables);
    for (std::size_t job = 0; job < jobs.size(); ++job)
        finder.read(job);
}

void GeneratedIds::noteInserted(const Place& insert, std::uint64_t id)
{
    if (const auto known = m_inserts.find(insert); known != m_inserts.end())
        m_actual[known->second] = id;
}

std::string GeneratedIds::textOf(const Place& place) const
{
    auto text = m_jobs[place.job].statements[place.statement];
    if (const auto mentions = m_mentions.find(place); mentions != m_mentions.end())
        for (auto i = mentions->second.size(); i-- > 0;)
            if (const auto& [span, id] = mentions->second[i]; m_actual[id] != 0)
                text.replace(span.begin, span.end - span.begin, std::to_string(m_actual[id]));
    return text;
}

} // namespace lockscope::load
