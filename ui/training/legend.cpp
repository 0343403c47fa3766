#include "ui/training/legend.h"

#include "core/base/model/conflict.h"
#include "core/base/model/describe.h"
#include "ui/widgets/parts.h"

#include <QPainter>

namespace lockscope::ui {
namespace {

/// The real painter draws the samples, so the legend cannot drift from the pictures.
class Samples : public QWidget {
public:
    Samples()
    {
        Frame frame;
        auto strip = std::make_shared<IndexStrip>(IndexStrip{"table", "", "index"});
        const auto add = [&](const QString& name, LockKind kind, const char* mode, bool granted) {
            const Key key{{std::to_string(10 * (strip->records.size() + 1))}};
            strip->records.push_back({key});
            frame.sessions.push_back({name.toStdString()});
            frame.locks.push_back({.session = name.toStdString(),
                                   .table = "table",
                                   .index = "index",
                                   .mode = mode,
                                   .kind = kind,
                                   .key = key,
                                   .granted = granted});
        };
        add(Legend::tr("record"), LockKind::Record, "X", true);
        add(Legend::tr("gap"), LockKind::Gap, "X", true);
        add(Legend::tr("next-key"), LockKind::NextKey, "X", true);
        add(Legend::tr("shared"), LockKind::NextKey, "S", true);
        add(Legend::tr("awaited"), LockKind::Record, "X", false);
        add(Legend::tr("insert"), LockKind::InsertIntention, "X", false);
        frame.strips = {strip};
        m_picture = drawIndexMap({std::make_shared<Frame>(frame), std::make_shared<Catalog>()});
        setMinimumSize(m_picture->size.toSize());
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        paintBox(painter, rect(), 8, theme().surface, Qt::NoPen);
        m_picture->paint(painter, {theme()});
    }

private:
    std::shared_ptr<const Picture> m_picture;
};

} // namespace

Legend::Legend(Document& document, QWidget* parent) : QDialog(parent), m_document(document)
{
    setWindowTitle(tr("Legend"));
    auto* table = named(makeLabel(), "compatibility");
    table->setTextFormat(Qt::RichText);
    auto* column = makeColumn(this, 16, 8);
    column->addWidget(makeLabel(tr("Reading the pictures"), "heading"));
    column->addWidget(makeLabel(
        tr("In the lock graph a solid arrow holds and a dashed arrow waits. Numbers give the order of asking, "
           "and a red glow marks a cycle. In the index map a block under a record locks that record, and a pale one "
           "between two records locks the gap. Exclusive locks are filled."),
        "muted"));
    column->addWidget(makeLabel(tr("In the lanes time runs down. A bar is a lock from its taking to its freeing, a "
                                   "dashed line is a wait, and a dotted line or card is a guess."),
                                "muted"));
    column->addWidget(new Samples);
    column->addWidget(makeLabel(tr("Who waits for whom, on one index record"), "heading"));
    column->addWidget(table);
    document.follow(this, Document::Position | Document::Colours,
                    [this, table] { table->setText(compatibilityTable()); });
    table->setText(compatibilityTable());
    resize(720, sizeHint().height());
}

QString Legend::compatibilityTable() const
{
    Locks kinds;
    for (const auto kind : {LockKind::Record, LockKind::NextKey, LockKind::Gap})
        for (const auto* mode : {"S", "X"})
            kinds.push_back({.mode = mode, .kind = kind});
    kinds.push_back({.mode = "X", .kind = LockKind::InsertIntention});
    const auto& frame = m_document.frame();
    const auto cell = [](const QString& content, const QColor& background) {
        return "<td align='center' bgcolor='" + background.name() + "'>" + content + "</td>";
    };
    auto rows = "<tr>" + cell(coloured(tr("asks ↓ held →"), theme().muted), theme().raised);
    for (const auto& held : kinds)
        rows += cell("<b>" + html(modeName(held)) + "</b>", theme().raised);
    for (auto asked : kinds) {
        asked.session = "asker";
        rows += "</tr><tr>" + cell("<b>" + html(modeName(asked)) + "</b>", theme().raised);
        for (const auto& held : kinds) {
            const bool now = std::ranges::any_of(frame.waits, [&](const Wait& wait) {
                return wait.request >= 0 && wait.obstacle >= 0 &&
                       modeName(*frame.lock(wait.request)) == modeName(asked) &&
                       modeName(*frame.lock(wait.obstacle)) == modeName(held);
            });
            rows += now ? cell(coloured("<b>" + tr("waits now") + "</b>", theme().surface), theme().danger)
                    : mustWait(asked, held)
                        ? cell(coloured(tr("waits"), theme().danger), theme().tint(theme().danger, 0.1))
                        : cell(coloured("✓", theme().good), theme().surface);
        }
    }
    return "<table width='100%' cellspacing='2' cellpadding='4' style='font-size:12px'>" + rows + "</tr></table>";
}

} // namespace lockscope::ui
