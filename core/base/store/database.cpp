#include "core/base/store/database.h"

#include <array>
#include <filesystem>
#include <memory>
#include <sqlite3.h>

#define ZLIB_CONST
#include <zlib.h>

namespace lockscope::store {
namespace {

const Bytef* asBytes(std::string_view text)
{
    return static_cast<const Bytef*>(static_cast<const void*>(text.data()));
}

Bytef* asBuffer(char* text)
{
    return static_cast<Bytef*>(static_cast<void*>(text));
}

} // namespace

std::int64_t Cursor::number(int column) const
{
    return sqlite3_column_int64(m_statement, column);
}

std::string_view Cursor::bytes(int column) const
{
    const auto* data = static_cast<const char*>(sqlite3_column_blob(m_statement, column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(m_statement, column))};
}

Database::Database(const std::string& path, std::string name) : m_name(std::move(name))
{
    // Opened for writing where allowed, so that a write that a crash cut short is undone. An absolute path is no URI.
    const int code =
        sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &m_handle, SQLITE_OPEN_READWRITE, nullptr);
    if (code != SQLITE_OK) {
        const auto cause = std::generic_category().message(sqlite3_system_errno(m_handle));
        sqlite3_close(m_handle);
        throw Error(say("Cannot open {}: {}.", m_name, cause));
    }
    constexpr int busyMilliseconds = 30'000;
    sqlite3_busy_timeout(m_handle, busyMilliseconds);
    // A file from a stranger runs no code of its own.
    for (const int feature :
         {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_TRUSTED_SCHEMA})
        sqlite3_db_config(m_handle, feature, 0, nullptr);
}

Database::~Database()
{
    for (const auto& entry : m_statements)
        sqlite3_finalize(entry.second);
    sqlite3_close(m_handle);
}

void Database::fail(int code) const
{
    switch (code) {
    case SQLITE_FULL: throw Error(say("Cannot write {}: the disk is full.", m_name));
    case SQLITE_IOERR:
        throw Error(
            say("Cannot read or write {}: {}. Check that the disk has room.", m_name, sqlite3_errmsg(m_handle)));
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR: throw Damage(sqlite3_errmsg(m_handle));
    default: throw Error(say("Cannot use {}: {}.", m_name, sqlite3_errmsg(m_handle)));
    }
}

void Database::run(const std::string& sql, Parameters parameters, const std::function<void(const Cursor&)>& onRow)
{
    auto& statement = m_statements[sql];
    int code = statement ? SQLITE_OK : sqlite3_prepare_v2(m_handle, sql.c_str(), -1, &statement, nullptr);
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_reset)> resetting(statement, sqlite3_reset);
    int position = 0;
    for (const auto& parameter : parameters) {
        if (code != SQLITE_OK)
            break;
        const auto* bytes = std::get_if<std::string_view>(&parameter);
        code = bytes ? sqlite3_bind_blob64(statement, ++position, bytes->data(), bytes->size(), nullptr)
                     : sqlite3_bind_int64(statement, ++position, std::get<std::int64_t>(parameter));
    }
    if (code != SQLITE_OK)
        fail(code);
    for (code = sqlite3_step(statement); code == SQLITE_ROW; code = sqlite3_step(statement))
        if (onRow)
            onRow(Cursor(statement));
    if (code != SQLITE_DONE)
        fail(code);
}

std::optional<std::int64_t> Database::number(const std::string& sql, Parameters parameters)
{
    std::optional<std::int64_t> found;
    run(sql, parameters, [&](const Cursor& row) { found = row.number(0); });
    return found;
}

void Database::transaction(const std::function<void()>& work)
{
    run("BEGIN");
    try {
        work();
        run("COMMIT");
    } catch (...) {
        sqlite3_exec(m_handle, "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

std::string firstBytes(const std::string& path, std::size_t count)
{
    std::string bytes(count, '\0');
    sqlite3* handle = nullptr;
    sqlite3_file* file = nullptr;
    if (sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &handle, SQLITE_OPEN_READONLY, nullptr) == SQLITE_OK &&
        sqlite3_file_control(handle, "main", SQLITE_FCNTL_FILE_POINTER, &file) == SQLITE_OK && file->pMethods)
        file->pMethods->xRead(file, bytes.data(), static_cast<int>(count), 0);
    sqlite3_close(handle);
    return bytes;
}

std::string pack(std::string_view text)
{
    auto size = compressBound(text.size());
    std::string packed(size, '\0');
    if (compress2(asBuffer(packed.data()), &size, asBytes(text), text.size(), Z_BEST_SPEED) != Z_OK)
        throw std::bad_alloc();
    packed.resize(size);
    return packed;
}

std::string unpack(std::string_view packed)
{
    constexpr std::size_t largest = std::size_t{1} << 30U;
    z_stream stream{.next_in = asBytes(packed), .avail_in = static_cast<uInt>(packed.size())};
    int code = inflateInit(&stream);
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
    std::string text;
    std::array<char, 4096> buffer{};
    while (code == Z_OK && text.size() < largest) {
        stream.next_out = asBuffer(buffer.data());
        stream.avail_out = buffer.size();
        code = inflate(&stream, Z_NO_FLUSH);
        text.append(buffer.data(), buffer.size() - stream.avail_out);
    }
    if (code != Z_STREAM_END)
        throw Damage(say("an entry cannot be unpacked"));
    return text;
}

std::int64_t checksum(std::string_view bytes)
{
    return static_cast<std::int64_t>(crc32_z(0, asBytes(bytes), bytes.size()));
}

} // namespace lockscope::store
