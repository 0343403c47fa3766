#pragma once

#include "core/base/platform/private_folder.h"
#include "core/base/platform/process.h"
#include "core/server/endpoint.h"

#include <memory>

namespace lockscope::test {

/// A server as its maker ships it, on a port of loopback: what a user has, and the sandbox is not. MySQL 8 and later
/// make their own certificates, and a MariaDB that does not is given one.
class StockServer {
public:
    explicit StockServer(const std::string& id, Strings options = {});

    /// With the default options of a connection.
    Endpoint root() const;
    /// An account with a password, and only the rights that the manual asks for.
    Endpoint ordinary() const;
    /// For `--server`.
    static std::string uriOf(const Endpoint& account);
    /// Stops or continues its process, so that it takes connections but answers none.
    void setFrozen(bool frozen) const;

private:
    platform::PrivateFolder m_folder;
    int m_port;
    std::unique_ptr<platform::TetheredProcess> m_process;
};

/// One that the tests of this program share.
const StockServer& stockServer(const std::string& id);

} // namespace lockscope::test
