#include "core/server/fetch.h"

#include "core/base/model/error.h"
#include "core/base/platform/private_folder.h"
#include "core/base/platform/process.h"
#include "core/server/installed.h"

#include <fstream>

namespace lockscope {

void fetchMySql(const std::stop_token& stop)
{
    const auto micromamba = platform::findProgram("micromamba");
    if (micromamba.empty())
        throw Error(say("MySQL is fetched with micromamba, which is not installed. Install it, and try again."));
    const platform::PrivateFolder folder;
    const auto log = folder.path() / "log";
    if (platform::runQuietly({micromamba, "create", "--yes", "--quiet", "--prefix", serversFolder() / "mysql-8.4",
                              "--channel", "conda-forge", "mysql-server=8.4.2"},
                             folder.path(), log, stop))
        return;
    std::ifstream output(log);
    throw Error(say("MySQL could not be fetched. micromamba said: {}",
                    elide(repairUtf8(std::string(std::istreambuf_iterator<char>(output), {})), 600)));
}

} // namespace lockscope
