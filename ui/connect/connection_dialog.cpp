#include "ui/connect/connection_dialog.h"

#include "core/connect/option_files.h"
#include "core/connect/profiles.h"
#include "core/server/capabilities.h"
#include "ui/connect/connection_form.h"
#include "ui/widgets/parts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QFutureWatcher>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QtConcurrentRun>

namespace lockscope::ui {
namespace {

enum SavedKind { NewConnection, OptionFiles, LoginPath, Profile };
constexpr int savedNameRole = Qt::UserRole + 1;

} // namespace

struct ConnectionDialog::Trial {
    Endpoint endpoint;
    std::string failure;
    std::string server;
    Strings limits;
};

ConnectionDialog::ConnectionDialog(QWidget* parent)
    : QDialog(parent), m_saved(new QComboBox), m_remove(new QPushButton(tr("&Delete"))), m_form(new ConnectionForm),
      m_name(new QLineEdit), m_remember(new QCheckBox(tr("Keep the password in the system's keychain"))),
      m_message(new QLabel)
{
    setWindowTitle(tr("Connect to a server"));
    m_saved->setObjectName("saved");
    m_saved->setAccessibleName(tr("Saved connections"));
    m_remove->setAutoDefault(false);
    auto* saved = new QHBoxLayout;
    saved->addWidget(m_saved, 1);
    saved->addWidget(m_remove);
    m_name->setObjectName("profile");
    m_name->setPlaceholderText(tr("A name, to keep this connection"));
    m_remember->setEnabled(false);
    m_form->rows()->addRow(tr("&Save as"), m_name);
    m_form->rows()->addRow(QString(), m_remember);
    m_message->setObjectName("message");
    m_message->setWordWrap(true);
    m_message->setTextFormat(Qt::RichText);
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_connect = buttons->addButton(QString(), QDialogButtonBox::AcceptRole);
    m_connect->setDefault(true);
    buttons->button(QDialogButtonBox::Cancel)->setIcon({});
    m_connect->setProperty("role", "primary");
    auto* testButton = buttons->addButton(tr("&Test"), QDialogButtonBox::ActionRole);

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(12);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    m_form->setFixedWidth(fontMetrics().averageCharWidth() * 80);
    m_message->setFixedWidth(m_form->width());
    layout->addLayout(saved);
    layout->addWidget(m_form);
    layout->addWidget(m_message);
    layout->addWidget(buttons);

    connect(buttons, &QDialogButtonBox::accepted, this, &ConnectionDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(testButton, &QPushButton::clicked, this, [this] { test(false); });
    connect(m_remove, &QPushButton::clicked, this, &ConnectionDialog::removeSaved);
    connect(m_saved, &QComboBox::activated, this, &ConnectionDialog::loadSaved);
    connect(m_form, &ConnectionForm::changed, this, &ConnectionDialog::forgetTrial);
    connect(m_name, &QLineEdit::textChanged, this,
            [this](const QString& name) { m_remember->setEnabled(!name.trimmed().isEmpty()); });
    forgetTrial();
    listSaved();
}

ConnectionDialog::~ConnectionDialog()
{
    m_trial.request_stop();
}

std::optional<Endpoint> ConnectionDialog::ask(QWidget* parent)
{
    ConnectionDialog dialog(parent);
    return dialog.exec() == Accepted ? std::optional(dialog.endpoint()) : std::nullopt;
}

void ConnectionDialog::showMessage(const QString& heading, const Strings& details)
{
    auto text = QString("<b>%1</b>").arg(heading.toHtmlEscaped());
    for (const auto& detail : details)
        text += "<p>" + QString::fromStdString(detail).toHtmlEscaped() + "</p>";
    m_message->setText(text);
    m_message->show();
}

void ConnectionDialog::listSaved()
{
    m_saved->clear();
    m_remove->setEnabled(false);
    m_saved->addItem(tr("New connection"), NewConnection);
    const auto add = [this](const Strings& names, SavedKind kind, const QString& pattern) {
        for (const auto& name : names) {
            m_saved->addItem(pattern.arg(QString::fromStdString(name)), kind);
            m_saved->setItemData(m_saved->count() - 1, QString::fromStdString(name), savedNameRole);
        }
    };
    add(profiles::names(), Profile, "%1");
    m_saved->addItem(tr("As the mysql client would, from its option files"), OptionFiles);
    try {
        add(loginPathNames(), LoginPath, tr("Login path %1"));
    } catch (const Error& error) {
        showMessage(tr("The login paths cannot be listed."), {error.what()});
    }
}

void ConnectionDialog::loadSaved()
{
    const int kind = m_saved->currentData().toInt();
    const auto name = m_saved->currentData(savedNameRole).toString().toStdString();
    m_remove->setEnabled(kind == Profile);
    m_name->setText(QString::fromStdString(kind == Profile ? name : ""));
    try {
        Strings warnings;
        auto options = kind == NewConnection ? ClientOptions()
                       : kind == Profile     ? profiles::load(name)
                                             : readDefaults({.loginPath = name}, warnings);
        m_form->setOptions(options);
        m_remember->setChecked(options.contains(profiles::inKeychain));
        if (options.contains(profiles::inKeychain)) {
            options["password"] = profiles::readPassword(name);
            m_form->setOptions(options);
        } else if (options.contains(profiles::askPassword)) {
            m_form->focusPassword();
        }
        if (!warnings.empty())
            showMessage(tr("Not everything was read."), warnings);
    } catch (const Error& error) {
        showMessage(tr("Not everything was read."), {error.what()});
    }
}

void ConnectionDialog::removeSaved()
{
    if (!confirmed(this, windowTitle(),
                   tr("Delete the profile “%1”, and its saved password?").arg(m_saved->currentText()), tr("Delete")))
        return;
    try {
        profiles::remove(m_saved->currentData(savedNameRole).toString().toStdString());
        m_name->clear();
        listSaved();
    } catch (const Error& error) {
        showMessage(tr("The profile was not deleted."), {error.what()});
    }
}

void ConnectionDialog::saveProfile()
{
    const auto name = m_name->text().trimmed().toStdString();
    if (name.empty())
        return;
    const bool loaded = m_saved->currentData().toInt() == Profile && m_saved->currentData(savedNameRole) == qs(name);
    if (!loaded && has(profiles::names(), name) &&
        !confirmed(this, windowTitle(),
                   tr("There is already a profile “%1”. Replace it with this connection?").arg(qs(name)),
                   tr("Replace")))
        return;
    auto options = m_form->options();
    const bool remembers = options.contains("password") && m_remember->isChecked();
    if (!remembers && has(profiles::names(), name))
        profiles::remove(name);
    if (options.contains("password"))
        options[profiles::askPassword] = "1";
    profiles::save(name, options);
    if (remembers) {
        profiles::writePassword(name, options["password"]);
        options[profiles::inKeychain] = "1";
        profiles::save(name, options);
    }
}

void ConnectionDialog::forgetTrial()
{
    m_trial.request_stop();
    m_usable = false;
    m_message->hide();
    m_connect->setText(tr("&Connect"));
    m_connect->setEnabled(true);
}

void ConnectionDialog::test(bool thenAccept)
{
    forgetTrial();
    Endpoint endpoint;
    try {
        endpoint = endpointFor(m_form->options());
    } catch (const Error& error) {
        showMessage(tr("Not connected."), {error.what()});
        return;
    }
    showMessage(tr("Connecting to %1…").arg(QString::fromStdString(endpoint.display())));
    m_connect->setEnabled(false);
    m_trial = {};
    const auto stop = m_trial.get_token();
    auto* watcher = new QFutureWatcher<Trial>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, stop, thenAccept] {
        watcher->deleteLater();
        if (!stop.stop_requested() && isVisible())
            showTrial(watcher->result(), thenAccept);
    });
    // On the thread pool and not as a Job, so that a silent host holds up neither Cancel nor the next trial.
    watcher->setFuture(QtConcurrent::run([endpoint, stop] {
        try {
            Connection connection(endpoint, stop);
            connection.setPatience(std::chrono::seconds(20));
            const auto capabilities = readCapabilities(connection);
            capabilities.requireLockAccess();
            return Trial{endpoint, "", capabilities.version.name(), capabilities.limits()};
        } catch (const std::exception& error) {
            return Trial{.failure = error.what()};
        }
    }));
}

void ConnectionDialog::showTrial(const Trial& trial, bool thenAccept)
{
    m_connect->setEnabled(true);
    m_usable = trial.failure.empty();
    if (!m_usable) {
        showMessage(tr("Not connected."), {trial.failure});
        return;
    }
    m_endpoint = trial.endpoint;
    const auto server = QString::fromStdString(trial.server);
    showMessage(trial.limits.empty() ? tr("Connected to %1. This account can see every kind of lock.").arg(server)
                                     : tr("Connected to %1, with these limits:").arg(server),
                trial.limits);
    m_connect->setText(tr("&Continue"));
    if (thenAccept && trial.limits.empty())
        accept();
}

void ConnectionDialog::accept()
{
    if (!m_usable) {
        test(true);
        return;
    }
    try {
        saveProfile();
    } catch (const Error& error) {
        QMessageBox box(QMessageBox::Warning, windowTitle(), QString::fromUtf8(error.what()), QMessageBox::Ok, this);
        box.setTextFormat(Qt::PlainText);
        box.exec();
    }
    QDialog::accept();
}

} // namespace lockscope::ui
