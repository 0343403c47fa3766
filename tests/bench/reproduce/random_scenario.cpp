#include "tests/bench/reproduce/random_scenario.h"

#include <random>

namespace lockscope::bench {
namespace {

class Generator {
public:
    explicit Generator(unsigned seed) : m_random(seed) {}

    Scenario run()
    {
        m_keys = oneOf<int>({12, 20, 40});
        Scenario scenario;
        addTables(scenario);
        std::vector<Strings> scripts(static_cast<std::size_t>(oneOf<int>({2, 2, 3})));
        const auto isolation =
            oneOf<std::string>({"", "", "", "", "", "READ COMMITTED", "READ COMMITTED", "SERIALIZABLE"});
        for (auto& script : scripts) {
            if (!isolation.empty())
                script.push_back("SET SESSION TRANSACTION ISOLATION LEVEL " + isolation);
            script.emplace_back("BEGIN");
            for (int count = 2 + below(3); count > 0; --count)
                script.push_back(statement());
            script.emplace_back(below(4) == 0 ? "ROLLBACK" : "COMMIT");
        }
        while (!std::ranges::all_of(scripts, [](const Strings& script) { return script.empty(); })) {
            const int session = below(static_cast<int>(scripts.size()));
            if (auto& script = scripts[static_cast<std::size_t>(session)]; !script.empty()) {
                scenario.steps.push_back({fmt::format("S{}", session), script.front()});
                script.erase(script.begin());
            }
        }
        return scenario;
    }

private:
    int below(int limit) { return static_cast<int>(m_random() % static_cast<unsigned>(limit)); }

    template <typename Item>
    Item oneOf(const std::vector<Item>& items)
    {
        return items[static_cast<std::size_t>(below(static_cast<int>(items.size())))];
    }

    /// Fills the pattern's `#` (a key), `~` (a code) and `^` (a group) from left to right.
    std::string fill(std::string_view pattern)
    {
        std::string text;
        for (const char c : pattern)
            text += c == '#'   ? std::to_string(1 + below(m_keys))
                    : c == '~' ? fmt::format("'c{:02}'", below(m_keys))
                    : c == '^' ? std::to_string(1 + below(m_keys / 3))
                               : std::string(1, c);
        return text;
    }

    void addTables(Scenario& scenario)
    {
        const auto codeKey = oneOf<std::string>({", UNIQUE KEY by_code (code)", ", UNIQUE KEY by_code (code)",
                                                 ", KEY by_code (code)", ", UNIQUE KEY by_code (grp, code)"});
        const auto groupKey = oneOf<std::string>({", KEY by_group (grp)", ", KEY by_group (grp, qty)", ""});
        const auto link = oneOf<std::string>({", FOREIGN KEY (item_id) REFERENCES item (id)",
                                              ", FOREIGN KEY (item_id) REFERENCES item (id) ON DELETE CASCADE", ""});
        scenario.setup = {
            {fmt::format("CREATE TABLE item (id INT AUTO_INCREMENT PRIMARY KEY, code VARCHAR(12) NOT NULL, "
                         "grp INT NOT NULL, qty INT NOT NULL, note VARCHAR(20){}{})",
                         codeKey, groupKey)},
            {fmt::format("CREATE TABLE part (item_id INT NOT NULL, slot INT NOT NULL, weight INT NOT NULL, "
                         "PRIMARY KEY (item_id, slot){})",
                         link)}};
        for (int i = 0; i < m_keys; ++i)
            scenario.setup.push_back({fill("INSERT IGNORE INTO item VALUES (#, ~, ^, #, NULL)")});
        for (int i = 0; i < m_keys / 3; ++i)
            scenario.setup.push_back({fill("INSERT IGNORE INTO part VALUES (#, ^, 1)")});
    }

    std::string statement()
    {
        const auto where =
            oneOf<std::string>({"id = #", "id = #", "id = #", "code = ~", "code = ~", "grp = ^", "id IN (#, #)",
                                "id > #", "id < #", "grp = ^ AND qty > #", "code >= ~ ORDER BY code LIMIT 2"});
        return fill(oneOf<std::string>(
            {"SELECT * FROM item WHERE " + where + " FOR UPDATE",
             "SELECT * FROM item WHERE " + where + " LOCK IN SHARE MODE", "SELECT qty FROM item WHERE " + where,
             "UPDATE item SET qty = qty + 1 WHERE " + where, "UPDATE item SET note = 'n#' WHERE " + where,
             "UPDATE item SET grp = ^ WHERE " + where, "UPDATE item SET code = ~ WHERE id = #",
             "DELETE FROM item WHERE " + where, "INSERT INTO item VALUES (#, ~, ^, 0, NULL)",
             "INSERT INTO item (code, grp, qty) VALUES (~, ^, 0)",
             "INSERT IGNORE INTO item (code, grp, qty) VALUES (~, ^, 0), (~, ^, 0)",
             "INSERT INTO item (code, grp, qty) VALUES (~, ^, 1) ON DUPLICATE KEY UPDATE qty = qty + 1",
             "REPLACE INTO item VALUES (#, ~, ^, 0, NULL)", "INSERT INTO part VALUES (#, ^, 2)",
             "DELETE FROM part WHERE item_id = #",
             "UPDATE part JOIN item ON item.id = part.item_id SET weight = qty WHERE code = ~"}));
    }

    std::mt19937 m_random;
    int m_keys = 0;
};

} // namespace

Scenario randomScenario(unsigned seed)
{
    return Generator(seed).run();
}

} // namespace lockscope::bench
