#pragma once

#include "ui/state/debugger.h"

#include <QWidget>

class QGridLayout;
class QLabel;
class QLineEdit;

namespace lockscope::ui {

class Chip;

/// A prompt for each session. What is typed runs from the moment that is shown.
class Consoles : public QWidget {
    Q_OBJECT

public:
    Consoles(Document& document, Debugger& debugger);

private:
    struct Prompt {
        std::string session;
        QLabel* name;
        QLineEdit* line;
        Chip* state;
    };

    void refresh();
    void addPrompt(const std::string& session);
    void addSession();
    void send(const std::string& session, QLineEdit* line);
    void sendQueued();

    Document& m_document;
    Debugger& m_debugger;
    QGridLayout* m_grid;
    QLabel* m_answer;
    std::vector<Prompt> m_prompts;
    std::deque<Step> m_queued; ///< The rest of a line of several statements.
};

} // namespace lockscope::ui
