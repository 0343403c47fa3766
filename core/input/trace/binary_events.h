#pragma once

#include "core/input/trace/binary_values.h"
#include "core/input/trace/change_writer.h"

namespace lockscope::trace {

/// Reads the events of a binary log of MySQL 5.5 and later, or of MariaDB.
class EventReader {
public:
    static constexpr std::size_t headerSize = 19;

    EventReader(ChangeWriter& writer, const EntrySink& sink) : m_writer(writer), m_sink(sink) {}

    /// The whole event's size, from its header.
    static std::size_t sizeOf(std::string_view header);
    /// `time`, unless 0, stands in for the event's own. Throws DamagedEvent.
    void read(std::string_view event, Microseconds time = 0);
    void setChecksummed(bool checksummed) { m_checksummed = checksummed; }
    /// Events that are compressed, encrypted or hold partial JSON updates.
    std::size_t unreadable() const { return m_unreadable; }

private:
    struct MappedTable {
        std::string schema;
        std::string name;
        std::vector<LoggedColumn> columns;
    };

    void readFormat(EventBytes body);
    void readQuery(EventBytes body);
    void readTableMap(EventBytes body);
    void readRows(EventBytes body, bool hasExtraData, bool hasBefore, bool hasAfter, bool hasPartialJson = false);

    ChangeWriter& m_writer;
    const EntrySink& m_sink;
    std::map<std::uint64_t, MappedTable> m_tables;
    bool m_checksummed = false;
    std::size_t m_unreadable = 0;
};

} // namespace lockscope::trace
