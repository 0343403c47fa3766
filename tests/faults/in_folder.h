#pragma once

#include "core/base/platform/files.h"
#include "core/base/platform/private_folder.h"
#include "core/input/report/text_file.h"
#include "tests/support/support.h"

#include <gmock/gmock.h>

namespace lockscope::test {

/// A folder with an odd name, for what the program reads and writes.
class InFolder {
protected:
    InFolder() { std::filesystem::create_directory(folder); }

    std::string path(const std::string& name) const { return folder / name; }
    std::string write(const std::string& name, std::string_view text) const
    {
        platform::writeFile(path(name), text);
        return path(name);
    }
    std::string read(const std::string& name) const { return readWholeFile(path(name), std::size_t{1} << 30U); }
    Strings names() const
    {
        Strings found;
        for (const auto& entry : std::filesystem::directory_iterator(folder))
            found.push_back(entry.path().filename());
        std::ranges::sort(found);
        return found;
    }

    platform::PrivateFolder root;
    std::filesystem::path folder = root.path() / "a `b` <b> 锁 🔒 'q' %s";
};

inline Strings onServer(Strings arguments, const Server& server = sharedServer())
{
    arguments.insert(arguments.end(), {"--server", uriOf(server)});
    return arguments;
}

inline constexpr const char* crossingSetup = "CREATE TABLE t (id INT PRIMARY KEY, n INT);\n";
inline const std::string crossing =
    fmt::format("-- setup\n{}INSERT INTO t VALUES (1, 0), (2, 0);\n-- steps\n"
                "A: BEGIN; B: BEGIN;\nA: UPDATE t SET n = 1 WHERE id = 1;\nB: UPDATE t SET n = 2 WHERE id = 2;\n"
                "A: UPDATE t SET n = 1 WHERE id = 2;\nB: UPDATE t SET n = 2 WHERE id = 1;\nA: COMMIT; B: COMMIT;\n",
                crossingSetup);

} // namespace lockscope::test
