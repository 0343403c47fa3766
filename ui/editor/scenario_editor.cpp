#include "ui/editor/scenario_editor.h"

#include "core/base/platform/files.h"
#include "ui/editor/scintilla.h"
#include "ui/widgets/parts.h"

#include <QDateTime>
#include <QDir>

#include <QStandardPaths>

namespace lockscope::ui {
namespace {

constexpr int currentMarker = 1;
constexpr int breakpointMarker = 2;
constexpr int mistakeIndicator = 8;
constexpr int symbolMargin = 1;

/// Completes from a plain list, which needs no preparing on a thread.
class WordList : public QsciAbstractAPIs {
public:
    using QsciAbstractAPIs::QsciAbstractAPIs;

    void updateAutoCompletionList(const QStringList& context, QStringList& list) override
    {
        for (const auto& word : std::as_const(words))
            if (!context.isEmpty() && word.startsWith(context.last(), Qt::CaseInsensitive) && !list.contains(word))
                list << word;
    }
    QStringList callTips(const QStringList&, int, QsciScintilla::CallTipsStyle, QList<int>&) override { return {}; }

    QStringList words;
};

/// SQL, and the words with which a scenario pauses.
class ScenarioLexer : public QsciLexerSQL {
public:
    using QsciLexerSQL::QsciLexerSQL;

    const char* keywords(int set) const override
    {
        constexpr int ownWords = 5;
        return set == ownWords ? "pause resume" : QsciLexerSQL::keywords(set);
    }
};

} // namespace

ScenarioEditor::ScenarioEditor()
    : m_text(named(new QsciScintilla, "scenarioText")), m_lexer(new ScenarioLexer(this)),
      m_problem(named(makeLabel({}, "muted"), "scenarioProblem"))
{
    new WordList(m_lexer);
    m_lexer->setBackslashEscapes(true);
    m_lexer->setHashComments(true);
    m_lexer->setQuotedIdentifiers(true);
    m_text->setLexer(m_lexer);
    m_text->setUtf8(true);
    m_text->setAccessibleName(tr("Scenario"));
    m_text->setEolMode(QsciScintilla::EolUnix);
    m_text->setWrapMode(QsciScintilla::WrapWord);
    m_text->setWrapIndentMode(QsciScintilla::WrapIndentIndented);
    m_text->setTabWidth(2);
    m_text->setIndentationsUseTabs(false);
    m_text->setMarginLineNumbers(0, true);
    m_text->setMarginWidth(symbolMargin, 16);
    m_text->setMarginSensitivity(symbolMargin, true);
    m_text->setMarginMarkerMask(symbolMargin, 1 << breakpointMarker);
    m_text->markerDefine(QsciScintilla::Background, currentMarker);
    m_text->markerDefine(QsciScintilla::Circle, breakpointMarker);
    m_text->indicatorDefine(QsciScintilla::SquiggleIndicator, mistakeIndicator);
    m_text->setAutoCompletionSource(QsciScintilla::AcsAPIs);
    m_text->setAutoCompletionThreshold(3);
    m_text->setAcceptDrops(false);
    // These keys belong to the window's menus; here they would cut, swap and double lines.
    for (const auto key : {Qt::Key_L, Qt::Key_T, Qt::Key_D})
        if (auto* command = m_text->standardCommands()->boundTo((Qt::CTRL | key).toCombined()))
            command->setKey(0);
    recolour();

    auto* row = makeRow({named(makeButton(
                                   tr("Run"), this, [this] { Q_EMIT runRequested(); }, "primary"),
                               "runScenario"),
                         makeButton(tr("Save"), this, [this] { Q_EMIT saveRequested(); }), m_problem});
    row->setContentsMargins(10, 6, 10, 6);
    auto* column = makeColumn(this, 0, 0);
    column->addLayout(row);
    column->addWidget(m_text, 1);

    m_idle.setSingleShot(true);
    m_idle.setInterval(500);
    connect(m_text, &QsciScintilla::textChanged, &m_idle, qOverload<>(&QTimer::start));
    connect(&m_idle, &QTimer::timeout, this, &ScenarioEditor::check);
    connect(m_text, &QsciScintilla::marginClicked, this, [this](int, int line) { toggleBreakpoint(line + 1); });
}

ScenarioEditor::~ScenarioEditor()
{
    blockSignals(true);
    keepDraft();
}

void ScenarioEditor::recolour()
{
    const auto& colours = theme();
    auto font = codeFont(12);
    // Scintilla reads only the first family, and only a size in points.
    font.setFamily(QFontInfo(font).family());
    font.setPointSizeF(12 * 72.0 / logicalDpiY());
    m_lexer->setDefaultPaper(colours.surface);
    m_lexer->setDefaultColor(colours.text);
    m_lexer->setDefaultFont(font);
    m_lexer->setPaper(colours.surface);
    m_lexer->setColor(colours.text);
    m_lexer->setFont(font);
    m_lexer->setColor(colours.accent, QsciLexerSQL::Keyword);
    m_lexer->setColor(colours.danger, QsciLexerSQL::KeywordSet5);
    m_lexer->setColor(colours.session(1), QsciLexerSQL::Number);
    for (const int style : {QsciLexerSQL::SingleQuotedString, QsciLexerSQL::DoubleQuotedString})
        m_lexer->setColor(colours.good, style);
    for (const int style :
         {QsciLexerSQL::Comment, QsciLexerSQL::CommentLine, QsciLexerSQL::CommentLineHash, QsciLexerSQL::CommentDoc})
        m_lexer->setColor(colours.muted, style);
    m_text->setMarginsFont(font);
    m_text->setMarginWidth(0, "0000");
    m_text->setMarginsBackgroundColor(colours.raised);
    m_text->setMarginsForegroundColor(colours.muted);
    m_text->setCaretForegroundColor(colours.text);
    m_text->setSelectionBackgroundColor(colours.tint(colours.accent, 0.3));
    m_text->resetSelectionForegroundColor();
    m_text->setMarkerBackgroundColor(colours.tint(colours.warning, 0.16), currentMarker);
    m_text->setMarkerBackgroundColor(colours.danger, breakpointMarker);
    m_text->setMarkerForegroundColor(colours.danger, breakpointMarker);
    m_text->setIndicatorForegroundColor(colours.danger, mistakeIndicator);
}

void ScenarioEditor::open(const QString& content, const QString& path)
{
    const auto problem = keepDraft();
    m_draft.clear();
    m_onlyCopy = false;
    m_path = path;
    m_fileTime = QFileInfo(path).lastModified();
    m_markedStep = 0;
    m_stepLines.clear();
    m_text->markerDeleteAll();
    if (problem.isEmpty()) {
        m_text->setText(content);
    } else {
        m_text->selectAll();
        m_text->replaceSelectedText(content);
        // After Undo the text no longer belongs to the new file.
        m_path.clear();
        m_onlyCopy = true;
        Q_EMIT failed(tr("%1 The scenario that you had not saved comes back with Undo in the editor.").arg(problem));
    }
    m_text->setModified(false);
    m_idle.stop();
    clearError();
    Q_EMIT breakpointsChanged();
}

void ScenarioEditor::rewrite(const QString& content)
{
    // The text was written anew, without the comments in its setup, so it must not be saved over its source unasked.
    m_path.clear();
    m_markedStep = 0;
    m_text->markerDeleteAll();
    m_text->selectAll();
    m_text->replaceSelectedText(content);
    check();
    Q_EMIT breakpointsChanged();
}

QString ScenarioEditor::text() const
{
    return m_text->text();
}

bool ScenarioEditor::modified() const
{
    return m_text->isModified();
}

void ScenarioEditor::saveAs(const QString& path)
{
    platform::writeFile(path.toStdString(), text().toStdString());
    m_path = path;
    m_fileTime = QFileInfo(path).lastModified();
    m_onlyCopy = false;
    m_text->setModified(false);
    if (!m_draft.isEmpty() && m_draft != path)
        QFile::remove(m_draft);
    m_draft.clear();
}

bool ScenarioEditor::changedOnDisk() const
{
    const QFileInfo file(m_path);
    return file.exists() && file.lastModified() != m_fileTime;
}

void ScenarioEditor::markAsOnlyCopy()
{
    m_onlyCopy = true;
    keepDraft();
}

QString ScenarioEditor::keepDraft()
{
    if (!modified() && !m_onlyCopy)
        return {};
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation) + "/drafts");
    const bool isNew = m_draft.isEmpty();
    if (isNew)
        m_draft = folder.filePath(QDateTime::currentDateTime().toString("'unsaved-'yyyy-MM-dd-HHmmss-zzz'.sql'"));
    try {
        folder.mkpath(".");
        platform::writeFile(m_draft.toStdString(), text().toStdString());
        if (isNew)
            Q_EMIT draftKept(m_draft);
        return {};
    } catch (const Error& error) {
        if (isNew)
            m_draft.clear();
        m_problem->setText(qs(error.what()));
        return qs(error.what());
    }
}

void ScenarioEditor::check()
{
    try {
        parse();
    } catch (const ScenarioError&) {
        m_stepLines.clear();
    }
    keepDraft();
}

Scenario ScenarioEditor::parse()
{
    try {
        auto scenario = parseScenario(text().toStdString());
        m_stepLines = mapped(scenario.steps, &Step::line);
        clearError();
        return scenario;
    } catch (const ScenarioError& error) {
        showError(error.line, error.column, qs(error.what()));
        throw;
    }
}

void ScenarioEditor::clearError()
{
    m_text->clearIndicatorRange(0, 0, m_text->lines(), 0, mistakeIndicator);
    m_problem->clear();
}

void ScenarioEditor::showError(int line, int column, const QString& message)
{
    clearError();
    const int row = std::clamp(line - 1, 0, m_text->lines() - 1);
    const auto length = static_cast<int>(m_text->text(row).trimmed().size());
    m_text->fillIndicatorRange(row, std::clamp(column - 1, 0, std::max(0, length - 1)), row, length, mistakeIndicator);
    if (!m_text->hasFocus())
        m_text->ensureLineVisible(row);
    m_problem->setText(message.left(400));
}

void ScenarioEditor::markStep(int number)
{
    if (std::exchange(m_markedStep, number) == number)
        return;
    m_text->markerDeleteAll(currentMarker);
    if (number < 1 || number > std::ssize(m_stepLines))
        return;
    const int row = m_stepLines[static_cast<std::size_t>(number) - 1] - 1;
    m_text->markerAdd(row, currentMarker);
    if (!m_text->hasFocus()) {
        m_text->setCursorPosition(row, 0);
        m_text->ensureCursorVisible();
    }
}

void ScenarioEditor::toggleBreakpoint(int line)
{
    const auto after = std::ranges::upper_bound(m_stepLines, line);
    if (after == m_stepLines.begin())
        return;
    const int row = *(after - 1) - 1;
    if ((m_text->markersAtLine(row) & (1U << breakpointMarker)) != 0)
        m_text->markerDelete(row, breakpointMarker);
    else
        m_text->markerAdd(row, breakpointMarker);
    Q_EMIT breakpointsChanged();
}

std::vector<int> ScenarioEditor::breakpoints() const
{
    std::vector<int> steps;
    for (std::size_t i = 0; i < m_stepLines.size(); ++i)
        if ((m_text->markersAtLine(m_stepLines[i] - 1) & (1U << breakpointMarker)) != 0)
            steps.push_back(static_cast<int>(i) + 1);
    return steps;
}

void ScenarioEditor::setCatalog(const Catalog& catalog)
{
    auto& words = static_cast<WordList*>(m_lexer->apis())->words;
    words = QStringList{"pause", "before", "resume"};
    for (const auto& table : catalog.tables) {
        words << qs(table.name);
        for (const auto& column : table.columns)
            words << qs(column.name);
        for (const auto& index : table.indexes)
            words << qs(index.name);
    }
}

} // namespace lockscope::ui
