#include "ui/views/raw_report.h"

#include "ui/widgets/parts.h"

#include <QKeyEvent>
#include <QTextBlock>

namespace lockscope::ui {

RawReport::RawReport(Document& document) : m_document(document)
{
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setFont(codeFont(12));
    setLineWrapMode(NoWrap);
    setAccessibleName(tr("Raw report"));
    setPlaceholderText(tr("The server wrote no report for this moment."));
    document.follow(this, Document::Position | Document::Picked | Document::Colours, [this] {
        const auto& raw = m_document.deadlock() ? m_document.deadlock()->raw : m_document.recording().raw;
        if (std::exchange(m_text, raw) != raw)
            setPlainText(printable(raw));
        mark();
    });
}

void RawReport::mark()
{
    constexpr qsizetype mostMarks = 500;
    QList<QTextEdit::ExtraSelection> marks;
    const auto add = [&](int line, const std::string& session) {
        const auto block = document()->findBlockByNumber(line - 1);
        if (!block.isValid() || marks.size() == mostMarks)
            return;
        QTextEdit::ExtraSelection marked{QTextCursor(block)};
        marked.format.setBackground(theme().tint(theme().session(m_document.slot(session)), 0.2));
        marked.format.setProperty(QTextFormat::FullWidthSelection, true);
        marks << marked;
    };
    const auto& selection = m_document.selection();
    if (const auto* deadlock = m_document.deadlock(); deadlock && selection.kind == Selection::Kind::Session)
        for (const auto& transaction : deadlock->transactions)
            if (transaction.session == selection.session)
                add(transaction.line, transaction.session);
    for (const auto& lock : m_document.frame().locks)
        if (lock.line > 0 && selection.lights(lock))
            add(lock.line, lock.session);
    setExtraSelections(marks);
    if (!marks.isEmpty() && !hasFocus()) {
        setTextCursor(marks.front().cursor);
        centerCursor();
    }
}

/// A line belongs to the nearest lock or transaction that starts on it or above it.
void RawReport::pickAtCursor()
{
    if (textCursor().hasSelection())
        return;
    const int line = textCursor().blockNumber() + 1;
    int nearest = 0;
    Selection picked;
    const auto consider = [&](int start, const auto& make) {
        if (start > nearest && start <= line)
            std::tie(nearest, picked) = std::pair(start, make());
    };
    for (const auto& lock : m_document.frame().locks)
        consider(lock.line, [&] { return Selection::ofLock(lock); });
    if (const auto* deadlock = m_document.deadlock())
        for (const auto& transaction : deadlock->transactions)
            consider(transaction.line, [&] { return Selection::ofSession(transaction.session); });
    m_document.select(picked);
}

void RawReport::mouseReleaseEvent(QMouseEvent* event)
{
    QPlainTextEdit::mouseReleaseEvent(event);
    pickAtCursor();
}

void RawReport::keyPressEvent(QKeyEvent* event)
{
    QPlainTextEdit::keyPressEvent(event);
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)
        pickAtCursor();
}

} // namespace lockscope::ui
