#pragma once

#include "core/base/model/recording.h"
#include "core/server/workbench.h"

#include <gtest/gtest.h>

namespace lockscope::test {

/// Runs the tests, and then stops the sandboxes that they shared.
int runAllTests(int argc, char** argv);

std::string casePath(std::string_view relative);
std::string readCase(std::string_view relative);
/// The files of a folder of cases that end like this, relative to the cases and sorted.
Strings listCases(std::string_view folder, std::string_view ending);

/// The servers to test, such as `mysql-8.4`: the preferred one first, missing ones last. LOCKSCOPE_TEST_SERVERS narrows
/// them.
Strings serverIds();
/// Ends the test as skipped unless the server is installed. With CI=true, a skip fails the run.
void requireServer(const std::string& id);
/// A sandbox that the tests of this program share. Without an id, the preferred server's.
const Server& sharedServer(const std::string& id = {});

/// A port of loopback on which nothing listens.
int freePort();

/// For `--server`.
std::string uriOf(const Server& server);
/// Ends a sandbox as a crash would.
void killServer(const Server& server);

Recording replayed(Workbench& bench, std::string_view scenario);

/// Polls until the condition holds. The limit only keeps a broken test from hanging.
bool eventually(const std::function<bool()>& condition);

struct ProgramResult {
    int status = 0;
    std::string output;
    std::string errors;
};

/// Runs the built `lockscope`, through a program such as `env` if there is a wrapper.
ProgramResult runProgram(const Strings& arguments, const std::string& input = {}, const Strings& wrapper = {});

/// A test that runs on the preferred server.
class OnServer : public testing::Test {
protected:
    Workbench bench{sharedServer(), {}};
};

/// A test that runs once on every server. Instantiate it with ON_EVERY_SERVER.
class OnEveryServer : public testing::TestWithParam<std::string> {
protected:
    Workbench bench{sharedServer(GetParam()), {}};
};

std::string testNameFor(const testing::TestParamInfo<std::string>& info);

#define ON_EVERY_SERVER(suite)                                                                                         \
    INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(lockscope::test::serverIds()), lockscope::test::testNameFor)

} // namespace lockscope::test
