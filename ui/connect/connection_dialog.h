#pragma once

#include "core/live/capture/checkup.h"
#include "ui/state/job.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPushButton;

namespace lockscope::ui {

class ConnectionForm;
class TextPane;

/// Asks for a server. It is accepted only once it has connected there, and has shown what that account cannot see.
class ConnectionDialog : public QDialog {
    Q_OBJECT

public:
    explicit ConnectionDialog(QWidget* parent = nullptr);

    /// Runs the dialog. For scenarios, `Server::at` takes the result.
    static std::optional<Endpoint> ask(QWidget* parent);

    /// Once it is accepted.
    const Endpoint& endpoint() const { return m_endpoint; }

    void accept() override;

private:
    void listSaved();
    void loadSaved();
    void removeSaved();
    void saveProfile();
    void test(bool thenAccept);
    void showTrial(const Checkup& checkup, bool thenAccept);
    void forgetTrial();
    void showMessage(const QString& heading, const Strings& details = {});

    QComboBox* m_saved;
    QPushButton* m_remove;
    ConnectionForm* m_form;
    QLineEdit* m_name;
    QCheckBox* m_remember;
    TextPane* m_message;
    QPushButton* m_connect = nullptr;
    Endpoint m_endpoint;
    bool m_usable = false;
    std::unique_ptr<Job> m_trial;
};

} // namespace lockscope::ui
