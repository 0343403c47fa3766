#include "ui/views/holders.h"

#include "core/base/model/describe.h"
#include "core/present/outline/readable_sql.h"
#include "ui/widgets/parts.h"

#include <QCheckBox>

namespace lockscope::ui {
namespace {

constexpr std::size_t mostHolders = 12;
constexpr std::size_t mostHeldLines = 8;

} // namespace

Holders::Holders(Document& document) : m_document(document)
{
    auto* only = named(new QCheckBox(tr("Exclusive (X) locks only")), "exclusiveOnly");
    only->setToolTip(tr("Hides the other locks in every view, unless somebody waits for them."));
    connect(only, &QCheckBox::toggled, &document, &Document::setExclusiveOnly);
    auto* text = named(new TextPane, "holders");
    text->setAccessibleName(tr("Who holds what"));
    connect(text, &TextPane::anchorClicked, this, [this](const QUrl& link) {
        if (const auto& sessions = m_document.frame().sessions; link.path().toUInt() < sessions.size())
            m_document.select(Selection::ofSession(sessions[link.path().toUInt()].name));
    });
    auto* column = makeColumn(this, 0, 0);
    auto* row = makeRow({only});
    row->setContentsMargins(12, 4, 12, 0);
    column->addLayout(row);
    column->addWidget(text);
    document.follow(this, Document::Anything, [this, text, only] {
        only->setChecked(m_document.exclusiveOnly());
        const auto& sessions = m_document.frame().sessions;
        QString content;
        for (std::size_t i = 0; i < std::min(sessions.size(), mostHolders); ++i)
            content += describe(sessions[i], i);
        if (sessions.size() > mostHolders)
            content += coloured(tr("%1 more sessions are in the Sessions tab.").arg(sessions.size() - mostHolders),
                                theme().muted);
        text->present(content);
    });
}

QString Holders::describe(const SessionState& session, std::size_t position) const
{
    const auto& frame = m_document.frame();
    const auto& catalog = *m_document.recording().catalog;
    const auto line = [](const QString& content) {
        return "<div style='margin:3px 0 0 8px; font-size:12px'>" + content + "</div>";
    };
    const bool picked = m_document.selection().session == session.name;
    auto content =
        QString("<div style='margin-top:%1px; background:%2'><a href='session:%3' style='text-decoration:none; "
                "font-weight:700; background:%4; color:%5'>&nbsp;&nbsp;%6&nbsp;&nbsp;</a>&nbsp; ")
            .arg(position == 0 ? "0" : "12", (picked ? theme().tint(theme().accent) : theme().surface).name(),
                 QString::number(position), theme().session(m_document.slot(session.name)).name(),
                 theme().surface.name(), html(session.name)) +
        coloured("<b>" + html(activityName(session)) + "</b>", theme().of(toneOf(session))) +
        coloured("&nbsp; " + html(session.isolation), theme().muted) + "</div>";
    if (m_document.recording().source != Source::Replay && !session.sql.empty())
        content += line(coloured(codeHtml(oneLine(shortSql(session.sql), 240).toHtmlEscaped()), theme().muted));
    if (const auto* wanted =
            findIf(frame.locks, [&](const Lock& lock) { return !lock.granted && lock.session == session.name; })) {
        const auto name = html(lockName(*wanted, catalog));
        content += line(wanted->paused ? coloured(tr("next takes %1").arg(name), theme().accent)
                                       : coloured(tr("<b>waits for</b> %1").arg(name), theme().warning));
    }
    const auto held = summarizeHeld(frame, session.name, catalog, m_document.exclusiveOnly());
    const auto exclusive =
        m_document.exclusiveOnly() ? held.size() : summarizeHeld(frame, session.name, catalog, true).size();
    for (std::size_t i = 0; i < std::min(held.size(), mostHeldLines); ++i)
        content += line(i < exclusive ? "<span style='font-weight:600'>" + html(held[i]) + "</span>" : html(held[i]));
    if (held.size() > mostHeldLines)
        content += line(coloured(tr("and more, in the lock table"), theme().muted));
    if (held.empty() && m_document.recording().source != Source::Replay)
        content += line(coloured(tr("no held lock is listed"), theme().muted));
    else if (held.empty())
        content += line(coloured(m_document.exclusiveOnly() ? tr("holds no exclusive lock") : tr("holds no row lock"),
                                 theme().muted));
    if (has(frame.unlisted, session.name))
        content += line(coloured(tr("the server cut this list short"), theme().warning));
    return content;
}

} // namespace lockscope::ui
