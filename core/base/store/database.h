#pragma once

#include "core/base/model/error.h"
#include "core/base/model/text.h"

#include <cstdint>
#include <map>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace lockscope::store {

inline constexpr int applicationId = 0x4C6B5363; ///< "LkSc"
/// Raise this only for a change that older programs would misread. They pass over fields that they do not know.
inline constexpr int fileFormat = 1;

/// What is wrong inside a file; whoever knows its name words the message.
class Damage : public Error {
public:
    using Error::Error;
};

/// The current row of a query.
class Cursor {
public:
    explicit Cursor(sqlite3_stmt* statement) : m_statement(statement) {}
    std::int64_t number(int column) const;
    std::string_view bytes(int column) const;

private:
    sqlite3_stmt* m_statement;
};

/// An SQLite file. Throws Damage for its content, and Error for anything else.
class Database {
public:
    using Parameters = std::initializer_list<std::variant<std::int64_t, std::string_view>>;

    /// The file has to exist. Messages call it `name`.
    Database(const std::string& path, std::string name);
    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    void run(const std::string& sql, Parameters parameters = {}, const std::function<void(const Cursor&)>& onRow = {});
    std::optional<std::int64_t> number(const std::string& sql, Parameters parameters = {});
    /// All of `work` is kept, or none of it.
    void transaction(const std::function<void()>& work);

private:
    [[noreturn]] void fail(int code) const;

    sqlite3* m_handle = nullptr;
    std::string m_name;
    std::map<std::string, sqlite3_stmt*> m_statements;
};

/// Read through SQLite, since closing a file in any other way drops the locks that this process has on it.
std::string firstBytes(const std::string& path, std::size_t count);

std::string pack(std::string_view text);
std::string unpack(std::string_view packed);
std::int64_t checksum(std::string_view bytes);

} // namespace lockscope::store
