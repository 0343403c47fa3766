#include "tests/generated/data_oracle.h"

#include "core/run/replay/replayer.h"

#include <random>

namespace lockscope::test {
namespace {

using Content = std::vector<std::multiset<Row>>;

Content contentAfter(Workbench& bench, const Scenario& scenario, const sql::Reach& changes)
{
    Replayer replayer(bench, scenario, {.frames = false, .changes = &changes});
    replayer.run();
    Content content;
    const auto connection = bench.connect();
    for (const auto* query :
         {"SELECT * FROM product", "SELECT product_id, amount FROM sale", "SELECT * FROM customer",
          "SELECT IF(id <= 7, id, 0), customer_id, status, total FROM orders", "SELECT * FROM post",
          "SELECT * FROM comment", "SELECT slug, uses FROM tag", "SELECT name FROM team", "SELECT * FROM code",
          "SELECT player.name, team.name FROM player JOIN team ON team.id = player.team_id"}) {
        const auto rows = connection->attempt(query).set.value_or(ResultSet()).rows;
        content.emplace_back(rows.begin(), rows.end());
    }
    return content;
}

/// Each name in `turns` stands for that session's next step.
Scenario inTurns(Scenario scenario, const Strings& turns)
{
    auto left = std::exchange(scenario.steps, {});
    for (const auto& session : turns) {
        const auto next = std::ranges::find(left, session, &Step::session);
        scenario.steps.push_back(*next);
        left.erase(next);
    }
    return scenario;
}

} // namespace

std::optional<Scenario> interleavingWithWrongData(Workbench& bench, const Scenario& scenario, int tries)
{
    const auto changes = reachOf(scenario, *bench.catalogOf(scenario.setup, 0));
    auto turns = mapped(scenario.steps, &Step::session);
    auto order = scenario.sessions();
    std::ranges::sort(order);
    std::vector<Content> right;
    do {
        std::ranges::sort(turns, {}, [&](const std::string& session) { return std::ranges::find(order, session); });
        right.push_back(contentAfter(bench, inTurns(scenario, turns), changes));
    } while (std::ranges::next_permutation(order).found);

    std::mt19937 random(static_cast<unsigned>(turns.size()));
    for (int i = 0; i < tries; ++i) {
        std::ranges::shuffle(turns, random);
        if (auto played = inTurns(scenario, turns); !has(right, contentAfter(bench, played, changes)))
            return played;
    }
    return std::nullopt;
}

} // namespace lockscope::test
