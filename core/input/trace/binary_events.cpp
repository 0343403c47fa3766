#include "core/input/trace/binary_events.h"

#include <zlib.h>

namespace lockscope::trace {
namespace {

enum EventType : unsigned {
    QueryEvent = 2,
    IntegerVariable = 5,
    FormatDescription = 15,
    Xid = 16,
    TableMap = 19,
    OldWriteRows = 23,
    OldUpdateRows = 24,
    OldDeleteRows = 25,
    RowsQuery = 29,
    WriteRows = 30,
    UpdateRows = 31,
    DeleteRows = 32,
    XaPrepare = 38,
    PartialUpdateRows = 39,
    CompressedTransaction = 40,
    AnnotateRows = 160,
    MariaDbGtid = 162,
    FirstMariaDbPacked = 164,
    LastMariaDbPacked = 171
};

constexpr std::size_t checksumSize = 4;

bool bitAt(std::string_view bits, std::size_t position)
{
    return (static_cast<unsigned char>(bits[position / 8]) >> (position % 8) & 1U) != 0;
}

RowImage readImage(EventBytes& body, std::string_view present, const std::vector<LoggedColumn>& columns,
                   const Table* table)
{
    std::size_t count = 0;
    for (std::size_t i = 0; i < columns.size(); ++i)
        count += bitAt(present, i) ? 1 : 0;
    if (count == 0)
        throw DamagedEvent();
    const auto nulls = body.take((count + 7) / 8);
    const bool fits = table && table->columns.size() == columns.size();
    RowImage image(columns.size());
    for (std::size_t i = 0, taken = 0; i < columns.size(); ++i)
        if (bitAt(present, i))
            image[i] =
                bitAt(nulls, taken++) ? "NULL" : readLoggedValue(body, columns[i], fits ? &table->columns[i] : nullptr);
    return image;
}

} // namespace

std::size_t EventReader::sizeOf(std::string_view header)
{
    EventBytes bytes(header);
    bytes.take(9);
    const auto size = bytes.number(4);
    if (size < headerSize)
        throw DamagedEvent();
    return size;
}

void EventReader::read(std::string_view event, Microseconds time)
{
    EventBytes header(event);
    const auto ownTime = static_cast<Microseconds>(header.number(4)) * oneSecond;
    const auto type = static_cast<unsigned>(header.number(1));
    if (m_checksummed && type != FormatDescription) {
        const auto stored = EventBytes(event.substr(event.size() - checksumSize)).number(checksumSize);
        event.remove_suffix(checksumSize);
        if (stored != crc32_z(0, reinterpret_cast<const Bytef*>(event.data()), event.size()))
            throw DamagedEvent();
    }
    EventBytes body(event);
    body.take(headerSize);
    m_writer.setTime(time != 0 ? time : ownTime);
    switch (type) {
    case FormatDescription: return readFormat(body);
    case QueryEvent: return readQuery(body);
    case TableMap: return readTableMap(body);
    case Xid:
    case XaPrepare: return m_writer.commit();
    case IntegerVariable: return m_writer.setInsertId(body.number(1) == 2 ? body.number(8) : 0);
    case RowsQuery: body.take(1); [[fallthrough]];
    case AnnotateRows: return m_writer.annotate(body.rest());
    case OldWriteRows:
    case WriteRows: return readRows(body, type == WriteRows, false, true);
    case OldUpdateRows:
    case UpdateRows: return readRows(body, type == UpdateRows, true, true);
    case PartialUpdateRows: return readRows(body, true, true, true, true);
    case OldDeleteRows:
    case DeleteRows: return readRows(body, type == DeleteRows, true, false);
    case MariaDbGtid:
        body.take(12);
        if (const bool standsAlone = (body.number(1) & 1U) != 0; !standsAlone)
            m_writer.beginAnonymously();
        return;
    default:
        if (type == CompressedTransaction || (type >= FirstMariaDbPacked && type <= LastMariaDbPacked))
            ++m_unreadable;
    }
}

void EventReader::readFormat(EventBytes body)
{
    body.take(2);
    auto version = body.take(50);
    version = version.substr(0, version.find('\0'));
    const auto rest = body.rest();
    const bool tooOld = !contains(version, "MariaDB") && (version.starts_with("5.1.") || version.starts_with("5.5."));
    m_checksummed = !tooOld && rest.size() > checksumSize && rest[rest.size() - checksumSize - 1] == 1;
    m_sink({.command = Command::Reopened, .text = version});
}

void EventReader::readQuery(EventBytes body)
{
    const auto connection = body.number(4);
    body.take(4);
    const auto databaseSize = body.number(1);
    body.take(2);
    body.take(body.number(2));
    const auto database = body.take(databaseSize);
    body.take(1);
    m_writer.query(connection, database, body.rest());
}

void EventReader::readTableMap(EventBytes body)
{
    const auto id = body.number(6);
    body.take(2);
    MappedTable table;
    for (auto* name : {&table.schema, &table.name}) {
        *name = repairUtf8(body.take(body.number(1)));
        body.take(1);
    }
    table.columns = readLoggedColumns(body);
    m_writer.mapTable(table.name);
    m_tables[id] = std::move(table);
}

void EventReader::readRows(EventBytes body, bool hasExtraData, bool hasBefore, bool hasAfter, bool hasPartialJson)
{
    const auto found = m_tables.find(body.number(6));
    const bool endsStatement = (body.number(2) & 1U) != 0;
    if (hasExtraData)
        body.take(body.number(2) - 2);
    if (found != m_tables.end()) {
        const auto& table = found->second;
        if (body.packedNumber() != table.columns.size())
            throw DamagedEvent();
        const auto bitmapSize = (table.columns.size() + 7) / 8;
        const auto inBefore = hasBefore ? body.take(bitmapSize) : "";
        const auto inAfter = hasAfter ? body.take(bitmapSize) : "";
        const auto* definition = m_writer.definitionOf(table.name);
        while (!body.empty()) {
            RowChange row{table.schema, table.name};
            if (hasBefore)
                row.before = readImage(body, inBefore, table.columns, definition);
            // A bit for each JSON column says whether its value is a patch. Either way it is only skipped.
            if (hasPartialJson && (body.packedNumber() & 1U) != 0)
                body.take((static_cast<std::size_t>(std::ranges::count_if(table.columns, isJson)) + 7) / 8);
            if (hasAfter)
                row.after = readImage(body, inAfter, table.columns, definition);
            m_writer.change(row);
        }
    }
    if (endsStatement) {
        m_writer.endStatement();
        m_tables.clear();
    }
}

} // namespace lockscope::trace
