#include "core/scenario/scenario.h"
#include "core/input/report/encoding.h"
#include "core/sql/fingerprint.h"
#include "core/sql/statement.h"

using namespace lockscope;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    try {
        const auto scenario = parseScenario(decodeFile({data, size}));
        for (const auto& step : scenario.steps) {
            sql::analyze(step.sql);
            sql::fingerprint(step.sql);
        }
        parseScenario(writeScenario(scenario));
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
