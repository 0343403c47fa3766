#include "core/search/attach/conversation.h"

#include "core/input/trace/binary_values.h"
#include "core/sql/literal.h"

#include <bit>

namespace lockscope::attach {
namespace {

using trace::EventBytes;

constexpr std::size_t headerSize = 4;
constexpr std::size_t fullPayload = 0xFFFFFF;

enum CommandCode : unsigned char {
    Quit = 1,
    Query = 3,
    Prepare = 0x16,
    Execute = 0x17,
    LongData = 0x18,
    Close = 0x19,
    BulkExecute = 0xFA
};

unsigned char byteAt(std::string_view bytes, std::size_t position)
{
    return position < bytes.size() ? static_cast<unsigned char>(bytes[position]) : 0;
}

/// Takes the whole packets off the front of the buffer.
template <typename Visit>
void takePackets(std::string& buffer, const Visit& visit)
{
    std::size_t at = 0;
    while (buffer.size() - at >= headerSize) {
        const auto size = headerSize + EventBytes(std::string_view(buffer).substr(at)).number(3);
        if (buffer.size() - at < size)
            break;
        visit(buffer.substr(at, size));
        at += size;
    }
    buffer.erase(0, at);
}

std::string temporalValue(EventBytes fields, bool isDuration)
{
    const auto next = [&](std::size_t size) { return fields.empty() ? 0 : fields.number(size); };
    const auto first = next(isDuration ? 1 : 2);
    const auto second = next(isDuration ? 4 : 1);
    const auto date =
        isDuration ? std::string(first != 0 ? "-" : "") : fmt::format("{:04}-{:02}-{:02} ", first, second, next(1));
    const auto hours = next(1) + (isDuration ? 24 * second : 0);
    const auto minutes = next(1);
    const auto seconds = next(1);
    return fmt::format("'{}{:02}:{:02}:{:02}.{:06}'", date, hours, minutes, seconds, next(4));
}

std::string boundValue(EventBytes& values, unsigned type, bool isUnsigned)
{
    enum : unsigned {
        Tiny = 1,
        Short,
        Long,
        Float,
        Double,
        Null,
        Timestamp,
        LongLong,
        Medium,
        Date,
        Time,
        DateTime,
        Year
    };
    static const std::map<unsigned, std::size_t> integerSizes{{Tiny, 1}, {Short, 2},  {Year, 2},
                                                              {Long, 4}, {Medium, 4}, {LongLong, 8}};
    if (const auto size = integerSizes.find(type); size != integerSizes.end()) {
        const auto value = values.number(size->second);
        const auto unused = 64 - 8 * size->second;
        return isUnsigned ? std::to_string(value)
                          : std::to_string(static_cast<std::int64_t>(value << unused) >> unused);
    }
    if (type == Float)
        return fmt::format("{}", std::bit_cast<float>(static_cast<std::uint32_t>(values.number(4))));
    if (type == Double)
        return fmt::format("{}", std::bit_cast<double>(values.number(8)));
    if (type == Null)
        return "NULL";
    const auto bytes = values.take(values.packedNumber());
    return has(std::array<unsigned, 4>{Timestamp, Date, Time, DateTime}, type)
               ? temporalValue(EventBytes(bytes), type == Time)
               : trace::literalOfBytes(bytes);
}

} // namespace

void Conversation::receiveFromClient(std::string_view bytes)
{
    takePackets(m_fromClient.append(bytes), [this](std::string packet) {
        constexpr std::size_t tlsRequestSize = headerSize + 32;
        m_demandsTls |= byteAt(packet, 3) == 1 && packet.size() == tlsRequestSize && (byteAt(packet, 5) & 0x08U) != 0 &&
                        m_lastSequence == 0;
        if (byteAt(packet, 3) == 1 && m_lastSequence == 0)
            m_endsColumns = (byteAt(packet, headerSize + 3) & 1U) == 0;
        m_packets.push_back(std::move(packet));
    });
}

bool Conversation::startsCommand(std::string_view packet) const
{
    return byteAt(packet, 3) == 0 && packet.size() > headerSize && !m_sendsFile;
}

bool Conversation::hasNextPacket() const
{
    return !m_packets.empty() && !(m_awaited && startsCommand(m_packets.front()));
}

std::string Conversation::takeNextPacket()
{
    auto packet = std::move(m_packets.front());
    m_packets.pop_front();
    const auto code = startsCommand(packet) ? byteAt(packet, headerSize) : 0;
    m_sendsFile &= packet.size() > headerSize;
    m_answerSequence = byteAt(packet, 3) + 1U;
    if (code == Close && packet.size() >= headerSize + 5)
        m_prepared.erase(EventBytes(std::string_view(packet).substr(headerSize + 1)).number(4));
    if (code != 0 && code != Quit && code != LongData && code != Close) {
        m_awaited = packet.substr(headerSize, code == Prepare ? std::string::npos : 1);
        m_part = code == Query || code == Execute || code == BulkExecute ? Part::Start : Part::None;
        m_rowsAreText = code == Query;
        m_answer = {};
    }
    return packet;
}

std::string Conversation::executed(std::string_view payload)
{
    // MariaDB's clients send this for the statement that they have just sent to be prepared.
    constexpr std::uint64_t latest = 0xFFFFFFFF;
    std::string plain = "(a prepared statement)";
    try {
        EventBytes body(payload.substr(1));
        const auto id = body.number(4);
        const auto known = m_prepared.find(id == latest ? m_lastPrepared : id);
        if (known == m_prepared.end())
            return plain;
        auto& prepared = known->second;
        plain = prepared.sql;
        if (prepared.parameters == 0 || byteAt(payload, 0) == BulkExecute)
            return plain;
        body.take(5);
        const auto nulls = body.take((prepared.parameters + 7) / 8);
        if (body.number(1) == 1)
            prepared.types = body.take(2 * prepared.parameters);
        std::size_t next = 0;
        return sql::withPlaceholdersFilled(prepared.sql, [&](std::size_t) -> std::optional<std::string> {
            if (2 * next >= prepared.types.size())
                return std::nullopt;
            const auto i = next++;
            return (byteAt(nulls, i / 8) >> (i % 8) & 1U) != 0
                       ? "NULL"
                       : boundValue(body, byteAt(prepared.types, 2 * i), byteAt(prepared.types, 2 * i + 1) >= 0x80);
        });
    } catch (const trace::DamagedEvent&) {
        // Some values came apart from the packet, as long ones do.
        return plain;
    }
}

std::string Conversation::nextStatement()
{
    const auto payload = startsCommand(m_packets.front()) ? std::string_view(m_packets.front()).substr(headerSize) : "";
    const auto code = byteAt(payload, 0);
    return code == Query                            ? sql::withBytesInHex(payload.substr(1))
           : code == Execute || code == BulkExecute ? executed(payload)
                                                    : "";
}

void Conversation::readGreeting(std::string& packet)
{
    constexpr unsigned compression = 0x20;
    constexpr unsigned tls = 0x08;
    constexpr unsigned zstdAndQueryAttributes = 0x0C;
    constexpr std::size_t fromVersionToFeatures = 14;
    const auto version = packet.find('\0', headerSize + 1);
    const auto features = version + fromVersionToFeatures;
    if (version == std::string::npos || byteAt(packet, headerSize) != 10 || packet.size() < features + 7)
        return;
    m_connectionId = EventBytes(std::string_view(packet).substr(version + 1)).number(4);
    for (const auto& [offset, bits] :
         {std::pair<std::size_t, unsigned>{0, compression}, {1, tls}, {6, zstdAndQueryAttributes}})
        packet[features + offset] = static_cast<char>(byteAt(packet, features + offset) & ~bits);
}

/// An OK, or the end of some rows.
void Conversation::readEnd(std::string_view payload)
{
    EventBytes body(payload.substr(1));
    // The old end of rows has two bytes of warnings where an OK has two counts.
    if (byteAt(payload, 0) == 0xFE && payload.size() == 5) {
        body.take(2);
    } else {
        m_answer.affected += body.packedNumber();
        body.packedNumber();
    }
    m_status = body.number(2);
}

void Conversation::readResult(std::string_view payload)
{
    constexpr std::size_t longestEnd = 256;
    constexpr std::size_t mostRowsKept = 20;
    constexpr std::size_t longestValueKept = 200;
    constexpr unsigned moreResults = 0x08;
    constexpr unsigned cursorIsOpen = 0x40;
    constexpr unsigned null = 0xFB;
    constexpr unsigned asksForFile = 0xFB;
    const auto mark = byteAt(payload, 0);
    EventBytes body(payload);
    if (m_part == Part::Start ? mark == 0 : m_part != Part::Columns && mark == 0xFE && payload.size() < longestEnd) {
        const bool rowsFollow = std::exchange(m_part, Part::None) == Part::EndOfColumns;
        readEnd(payload);
        m_part = rowsFollow && (m_status & cursorIsOpen) == 0 ? Part::Rows
                 : (m_status & moreResults) != 0              ? Part::Start
                                                              : Part::None;
        return;
    }
    if (m_part == Part::Start && mark == asksForFile) {
        m_sendsFile = true;
    } else if (m_part == Part::Start) {
        m_answer.rows.emplace();
        m_columnsToCome = body.packedNumber();
        // MariaDB leaves out the columns that the client knows already, and says so in one more byte.
        m_columnsToCome = !body.empty() && body.number(1) == 0 ? 0 : m_columnsToCome;
        m_part = Part::Columns;
    } else if (m_part == Part::Columns) {
        --m_columnsToCome;
        constexpr int namesBeforeItsOwn = 4;
        for (int name = 0; name < namesBeforeItsOwn; ++name)
            body.take(body.packedNumber());
        m_answer.rows->columns.push_back(repairUtf8(body.take(body.packedNumber())));
    } else {
        m_part = Part::Rows;
        if (++m_answer.affected > mostRowsKept || !m_rowsAreText)
            return;
        Row row;
        while (!body.empty()) {
            auto field = body;
            const bool isNull = field.number(1) == null;
            row.push_back(isNull ? Value() : repairUtf8(body.take(body.packedNumber()).substr(0, longestValueKept)));
            body = isNull ? field : body;
        }
        if (row.size() == m_answer.rows->columns.size())
            m_answer.rows->rows.push_back(std::move(row));
    }
    if (m_part == Part::Columns && m_columnsToCome == 0)
        m_part = m_endsColumns ? Part::EndOfColumns : Part::Rows;
}

void Conversation::readAnswer(std::string_view payload, bool isFirst)
{
    constexpr std::size_t beforeMessage = 9;
    const auto command = isFirst ? std::exchange(m_awaited, std::nullopt).value_or("") : "";
    const auto mark = byteAt(payload, 0);
    EventBytes body(payload);
    try {
        body.take(1);
        if (mark == 0xFF && byteAt(payload, 3) == '#') {
            m_part = Part::None;
            m_answer = {static_cast<int>(body.number(2)),
                        repairUtf8(payload.substr(std::min(beforeMessage, payload.size())))};
            // An error has no status, and this one has ended the transaction.
            constexpr int rolledBack = 1213;
            m_status &= m_answer.error == rolledBack ? ~1U : ~0U;
        } else if (mark == 0 && byteAt(command, 0) == Prepare) {
            auto& prepared = m_prepared[m_lastPrepared = body.number(4)] = {command.substr(1)};
            body.take(2);
            prepared.parameters = body.number(2);
        } else if (mark == 0 && isFirst && m_part == Part::None) {
            readEnd(payload);
        } else if (m_part != Part::None && mark != 0xFF) {
            readResult(payload);
        }
    } catch (const trace::DamagedEvent&) {
        // A row of more than one packet breaks off here. It has been counted.
        return;
    }
}

std::string Conversation::receiveFromServer(std::string_view bytes)
{
    std::string whole;
    takePackets(m_fromServer.append(bytes), [&](std::string packet) {
        if (!std::exchange(m_greeted, true))
            readGreeting(packet);
        else if (const auto sequence = byteAt(packet, 3); !m_continues)
            // The numbers of a long answer wrap round to 0. After a command of several packets, they start above 1.
            readAnswer(std::string_view(packet).substr(headerSize),
                       m_awaited && (sequence != (m_lastSequence + 1) % 256 || sequence == m_answerSequence));
        m_lastSequence = byteAt(packet, 3);
        m_continues = packet.size() == headerSize + fullPayload;
        whole += packet;
    });
    return whole;
}

std::string packetOf(std::string_view payload, char sequence)
{
    const auto size = payload.size();
    return std::string{static_cast<char>(size), static_cast<char>(size >> 8U), static_cast<char>(size >> 16U), sequence}
        .append(payload);
}

std::string queryPacket(std::string_view sql)
{
    return packetOf(std::string{Query}.append(sql), 0);
}

} // namespace lockscope::attach
