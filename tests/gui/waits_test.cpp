#include "tests/capture/live_server.h"
#include "tests/gui/window_fixture.h"
#include "tests/support/json_program.h"
#include "tests/support/stock_server.h"
#include "ui/capture/capture_panel.h"
#include "ui/render/ticket.h"

#include <QClipboard>
#include <QTest>

namespace lockscope::test {
namespace {

/// A wait is caused on a stock server, and followed from the capture to a tested fix.
class Waits : public Window {
protected:
    void SetUp() override
    {
        Window::SetUp();
        shop.root.query(fmt::format("GRANT SELECT ON {}.* TO dba@'127.0.0.1'", shop.schema));
        window->findChild<ui::CapturePanel*>()->start(server.ordinary(), path);
        ASSERT_TRUE(until([&] { return !window->openCase().incidents.empty(); }));
    }

    /// Gives the ids of the fixes that pass. `meanwhile` keeps the wait going.
    Strings fixesFor(
        const std::string& pattern, const std::function<void()>& meanwhile = [] {})
    {
        const auto& kinds = window->openCase().waitKinds();
        EXPECT_TRUE(until([&] {
            meanwhile();
            return !kinds.empty() && kinds.front().cause.pattern == pattern;
        })) << (kinds.empty() ? "none" : kinds.front().cause.pattern);
        photograph(QString::fromStdString(pattern + "-capture"));
        click("stopCapture");
        EXPECT_TRUE(until([&] {
            return window->openCase().incidents.recording().finished && window->openCase().sortedRecording()->finished;
        }));
        clickTab("Waits");
        photograph(QString::fromStdString(pattern + "-waits"));
        QTest::mouseClick(find("waitsPage")->findChild<QWidget*>("fixWait"), Qt::LeftButton);
        auto fixes = awaitFixes().fixes;
        photograph(QString::fromStdString(pattern + "-fix"));
        EXPECT_EQ(awaitFixes().diagnosis.pattern, pattern);
        const auto reasons = join(mapped(fixes, &Fix::reason), "\n");
        std::erase_if(fixes, [](const Fix& each) { return !passed(each.verdict); });
        EXPECT_FALSE(fixes.empty()) << reasons;
        return mapped(fixes, &Fix::id);
    }

    const StockServer& server = stockServer("mysql-8.4");
    Shop shop{server.root()};
    std::string path = folder.filePath("capture.lockscope").toStdString();
};

TEST_F(Waits, ALargeBatchGetsChunksAndAnIndexWithTheirRowLocks)
{
    shop.root.query(
        "CREATE TABLE orders (id INT AUTO_INCREMENT PRIMARY KEY, created DATETIME NOT NULL, note VARCHAR(20))");
    shop.root.query("INSERT INTO orders (created) VALUES ('2026-01-01')");
    for (int doubling = 0; doubling < 17; ++doubling)
        shop.root.query("INSERT INTO orders (created) SELECT IF(id % 100 = 1, '2024-01-01', '2026-01-01') + INTERVAL "
                        "(id = 1) * 5 YEAR FROM orders");
    shop.client({"BEGIN", "DELETE FROM orders WHERE created < '2025-01-01'"});
    shop.block(shop.client(), "UPDATE orders SET note = 'paid' WHERE id = 2");
    EXPECT_EQ(fixesFor("large-batch"), (Strings{"batch-in-chunks", "add-index"}));
    for (const auto& fix : awaitFixes().fixes) {
        EXPECT_GT(fix.rowLocks.value().before, 100'000U);
        EXPECT_LT(fix.rowLocks.value().after, 10'000U);
    }

    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_TRUE(shows("noticeText", "on the clipboard"));
    for (const auto* part : {"Waits: One transaction locks", "rows locked to change", "Accounts: root@",
                             "Work in chunks", "The longest wait is"})
        EXPECT_PRED2(contains, QApplication::clipboard()->text().toStdString(), part);
}

TEST_F(Waits, AMaskedTicketKeepsAWaitForANamedLockAndHidesTheName)
{
    shop.client({"DO GET_LOCK('cart:secret', 0)"});
    shop.client().send("DO GET_LOCK('cart:secret', 600)");
    const auto& open = window->openCase();
    ASSERT_TRUE(until([&] { return !open.waitKinds().empty(); }));
    ui::Ticket ticket{.recording = *open.sortedRecording(), .wait = open.waitKinds().front().key()};
    ticket.mask();
    const auto text = ui::ticketAsMarkdown(ticket, {}).toStdString();
    EXPECT_PRED2(contains, text, "Waits: ");
    EXPECT_FALSE(contains(text, "secret")) << text;
}

class HotRow : public Waits {
protected:
    Strings fixesWhileWorkersRun(const Strings& transaction)
    {
        std::vector<std::pair<Connection*, std::size_t>> workers(8);
        for (auto& [connection, next] : workers)
            connection = &shop.client();
        const auto work = [&] {
            for (auto& [connection, next] : workers)
                if (!connection->busy() || connection->poll())
                    connection->send(transaction[next++ % transaction.size()]);
        };
        return fixesFor("hot-row", work);
    }
};

TEST_F(HotRow, GetsItsCounterMoved)
{
    EXPECT_EQ(fixesWhileWorkersRun({"BEGIN", Shop::pay(10), "DO SLEEP(0.05)", "COMMIT"}),
              (Strings{"counter-last", "counter-after-commit"}));
    EXPECT_PRED2(contains, join(awaitFixes().fixes.at(0).assumes, " "), "foreign key");
}

TEST_F(Waits, DdlBehindAnOpenTransactionGetsAShortTimeoutAndAReport)
{
    shop.client({"BEGIN", "SELECT * FROM wallet"});
    shop.client().send("ALTER TABLE wallet ADD COLUMN note INT");
    const auto fixes = fixesFor("metadata-pile-up");
    EXPECT_TRUE(has(fixes, "ddl-short-timeout") && has(fixes, "no-idle-transaction")) << join(fixes, " ");

    const auto report = folder.filePath("report.md");
    withDialog([&] { press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier); },
               [&](QWidget* dialog) { saveTo(dialog, report); });
    EXPECT_TRUE(shows("noticeText", "Exported"));
    QFile file(report);
    ASSERT_TRUE(file.open(QIODevice::ReadOnly));
    const auto text = file.readAll().toStdString();
    for (const auto* part : {"# Incident report", "Programs: libmariadb", "| Waiting at once |",
                             "Leave no transaction open (✓", "ALTER TABLE wallet"})
        EXPECT_PRED2(contains, text, part);
}

TEST_F(Waits, AnIdleTransactionGetsTheSameFixFromTheCommand)
{
    shop.client({"BEGIN", Shop::pay(10), Shop::pay(20)});
    shop.block(shop.client(), Shop::pay(10));
    EXPECT_EQ(fixesFor("idle-transaction").at(0), "no-idle-transaction");
    const auto printed = jsonOf({"fix", path});
    EXPECT_EQ(std::tuple(printed.at("status"), printed.at("pattern"), printed.at("fixes").at(0).at("id")),
              std::tuple(0, "idle-transaction", "no-idle-transaction"));
}

} // namespace
} // namespace lockscope::test
