#pragma once

#include "core/base/model/table.h"
#include "core/scenario/scenario.h"

#include <QDateTime>
#include <QTimer>
#include <QWidget>

class QLabel;
class QsciLexerSQL;
class QsciScintilla;

namespace lockscope::ui {

/// The text of the scenario. Work that is not saved is kept in a draft file, so that nothing typed is ever lost.
class ScenarioEditor : public QWidget {
    Q_OBJECT

public:
    ScenarioEditor();
    ~ScenarioEditor() override;

    /// `path` is empty for a text that has no file.
    void open(const QString& content, const QString& path = {});
    /// A change that can be undone, and that no longer belongs to the file that was opened.
    void rewrite(const QString& content);
    QString text() const;
    const QString& path() const { return m_path; }
    bool modified() const;
    /// Throws Error.
    void saveAs(const QString& path);
    /// Whether another program has written its file since it was opened or saved.
    bool changedOnDisk() const;
    /// For a text that took work to make and has no file: it gets a draft even before it is changed.
    void markAsOnlyCopy();
    /// Gives the reason when unsaved work could not be kept.
    QString keepDraft();

    /// The scenario as it is written now. Throws ScenarioError, and marks the mistake.
    Scenario parse();
    void showError(int line, int column, const QString& message);
    /// Marks the step that has just run; 0 for none.
    void markStep(int number);
    /// The steps with a breakpoint in the margin.
    std::vector<int> breakpoints() const;
    void setCatalog(const Catalog& catalog);
    void recolour();

Q_SIGNALS:
    void runRequested();
    void saveRequested();
    void breakpointsChanged();
    void draftKept(const QString& path);
    void failed(const QString& message);

private:
    void check();

    void clearError();
    void toggleBreakpoint(int line);

    QsciScintilla* m_text;
    QsciLexerSQL* m_lexer;
    QLabel* m_problem;
    QTimer m_idle;
    QString m_path;
    QDateTime m_fileTime;
    QString m_draft;
    bool m_onlyCopy = false;
    std::vector<int> m_stepLines;
    int m_markedStep = 0;
};

} // namespace lockscope::ui
