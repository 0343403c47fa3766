#include "ui/connect/connection_dialog.h"

#include "core/base/model/error.h"
#include "core/live/connect/option_files.h"
#include "core/live/connect/profiles.h"
#include "ui/connect/connection_form.h"
#include "ui/widgets/parts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTimer>

namespace lockscope::ui {
namespace {

enum SavedKind { NewConnection, OptionFiles, LoginPath, Profile };
constexpr int savedNameRole = Qt::UserRole + 1;

QString abilityHtml(const Ability& ability)
{
    using enum Ability::Result;
    const auto tone = ability.result == Works     ? Tone::Good
                      : ability.result == Limited ? Tone::Warning
                      : ability.result == Fails   ? Tone::Danger
                                                  : Tone::Neutral;
    return "<p style='margin:8px 0 0 0'><b>" + html(ability.subject) + "</b>&nbsp; " +
           coloured(html(resultName(ability.result)), theme().of(tone)) +
           (ability.detail.empty() ? QString() : "<br>" + html(ability.detail).replace('\n', "<br>")) + "</p>";
}

} // namespace

ConnectionDialog::ConnectionDialog(QWidget* parent)
    : QDialog(parent), m_saved(new QComboBox), m_remove(new QPushButton(tr("&Delete"))), m_form(new ConnectionForm),
      m_name(new QLineEdit), m_remember(new QCheckBox(tr("Keep the password in the system's keychain"))),
      m_message(new TextPane)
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
    m_message->setAccessibleName(tr("Result of the test"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_connect = buttons->addButton(QString(), QDialogButtonBox::AcceptRole);
    m_connect->setDefault(true);
    buttons->button(QDialogButtonBox::Cancel)->setIcon({});
    m_connect->setProperty("role", "primary");
    auto* testButton = buttons->addButton(tr("&Test connection"), QDialogButtonBox::ActionRole);

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(12);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    m_form->setFixedWidth(fontMetrics().averageCharWidth() * 72);
    m_message->setFixedWidth(fontMetrics().averageCharWidth() * 72);
    // Beside the form, since a laptop's screen has no room below it.
    auto* fields = new QVBoxLayout;
    fields->addLayout(saved);
    fields->addWidget(m_form);
    fields->addStretch();
    auto* columns = new QHBoxLayout;
    columns->addLayout(fields);
    columns->addWidget(m_message);
    layout->addLayout(columns);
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
    m_message->present(text);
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
    m_trial.reset();
    m_usable = false;
    m_message->present(
        coloured(tr("Test the connection to see what will and will not work with this account."), theme().muted));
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
    // A silent host cannot be given up on for some seconds. Meanwhile it must hold up neither Cancel nor the next
    // trial.
    const auto worker = std::make_shared<Worker>();
    QTimer::singleShot(std::chrono::seconds(30), QCoreApplication::instance(), [worker] {});
    m_trial = std::make_unique<Job>(worker);
    connect(m_trial.get(), &Job::ended, this, [this] { m_connect->setEnabled(true); });
    connect(m_trial.get(), &Job::failed, this,
            [this](const QString& problem) { showMessage(tr("Not connected."), {problem.toStdString()}); });
    m_trial->start([this, endpoint, thenAccept](const Job::Context& job) {
        job.deliver([this, endpoint, thenAccept, checkup = checkConnection(endpoint, job.stop())] {
            m_endpoint = endpoint;
            m_endpoint.tested = checkup.security;
            if (isVisible())
                showTrial(checkup, thenAccept);
        });
    });
}

void ConnectionDialog::showTrial(const Checkup& checkup, bool thenAccept)
{
    m_usable = checkup.canCapture;
    const auto heading =
        m_usable ? tr("Connected to %1.") : tr("Connected to %1, but this account cannot see its locks.");
    auto text = "<b>" + heading.arg(html(checkup.server)) + "</b>";
    for (const auto& ability : checkup.abilities)
        text += abilityHtml(ability);
    m_message->present(text);
    if (m_usable)
        m_connect->setText(tr("&Continue"));
    if (m_usable && thenAccept && !has(mapped(checkup.abilities, &Ability::result), Ability::Result::Limited))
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
