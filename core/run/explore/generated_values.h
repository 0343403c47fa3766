#pragma once

#include "core/run/explore/final_data.h"

namespace lockscope {

/// The values that differ between two runs and yet mean the same: ids that the server hands out, and such as UUIDs.
/// Which number a new row got does not matter. Which row a reference points to does.
class GeneratedValues {
public:
    GeneratedValues() = default;
    /// `initial` is the data as it is set up. `once` and `again` are two runs of the sessions in one order.
    GeneratedValues(const Scenario& scenario, const Catalog& catalog, const FinalData& initial, const FinalData& once,
                    const FinalData& again);

    /// Statements for the end of the setup, after which each table hands out other ids than it did for `once`.
    Strings shiftOfIds(const FinalData& once) const;
    /// Ids are passed on with no foreign key too: by LAST_INSERT_ID(), a query or a trigger, and inside a text.
    /// `shifted` is the run of `once` after that shift, so what differs there has come from an id.
    void learnReferences(const FinalData& once, const FinalData& shifted);

    /// Only the tables and columns of `serial` count, since a fix may add its own.
    bool same(const FinalData& serial, const FinalData& other) const;
    /// The columns, as `table.column`, that have other values, and the tables that have more or fewer rows.
    Strings differences(const FinalData& serial, const FinalData& other) const;
    /// Takes them out of a query's result, in which nothing tells which rows they stand for.
    void blank(ResultSet& result) const;

    bool isRandom(const std::string& table, const std::string& column) const
    {
        return m_random.contains({table, column});
    }
    /// A sentence that names the columns whose values it cannot compare; empty if there are none.
    std::string caveat() const;

private:
    using Place = std::pair<std::string, std::string>; ///< A table and a column.
    using Rows = std::map<std::string, std::vector<Row>>;

    Rows labelled(const FinalData& data, const FinalData& layout) const;
    std::uint64_t firstShiftedId(const FinalData& once, std::size_t counter) const;
    /// `nameOfId` gets each generated id in the text whose table is known, with its domain.
    std::string
    comparedPart(const Place& place, const Value& value,
                 const std::function<std::string(const std::string& domain, const Value& id)>& nameOfId = {}) const;
    void learnIdsInText(const Place& place, const FinalData& once, const FinalData& shifted,
                        const std::map<Place, std::set<Value>>& idsByCounter);

    /// Columns whose generated values stand for each other have one domain. An empty one links nothing.
    std::map<Place, std::string> m_domains;
    std::map<std::string, std::set<Value>> m_setUp; ///< By domain: the values that are not generated.
    /// The columns that differ between equal runs, and whether they do so only in UUIDs and hashes within their text.
    std::map<Place, bool> m_random;
    std::vector<Place> m_counters;
    std::map<Place, Place> m_partlyIds; ///< Columns that hold other values beside ids, each with the ids' counter.
    /// For a column with ids inside its text: what stands between such an id and the number before it, with the domain
    /// of those ids. That is empty if other numbers stand there too.
    std::map<Place, std::map<std::string, std::string>> m_textsBeforeIds;
};

} // namespace lockscope
