#include "core/live/connect/profiles.h"

#include "core/base/model/error.h"

#include <QEventLoop>
#include <QSettings>
#include <QStandardPaths>
#include <QUrl>

#include <qt6keychain/keychain.h>

namespace lockscope::profiles {
namespace {

constexpr auto service = "LockScope";

QSettings profileFile()
{
    return {QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/lockscope/profiles.ini",
            QSettings::IniFormat};
}

/// To QSettings, a slash would start another group.
QString groupOf(const std::string& name)
{
    return QUrl::toPercentEncoding(QString::fromStdString(name));
}

void flush(QSettings& file)
{
    file.sync();
    if (file.status() != QSettings::NoError)
        throw Error(
            say("Cannot write {}. Check its permissions, and that the disk has room.", file.fileName().toStdString()));
}

void runJob(QKeychain::Job& job, const std::string& name)
{
    job.setAutoDelete(false);
    job.setInsecureFallback(false);
    job.setKey(QString::fromStdString(name));
    QEventLoop loop;
    QObject::connect(&job, &QKeychain::Job::finished, &loop, &QEventLoop::quit);
    job.start();
    loop.exec(QEventLoop::ExcludeUserInputEvents);
}

} // namespace

Strings names()
{
    return mapped(profileFile().childGroups(),
                  [](const QString& group) { return QUrl::fromPercentEncoding(group.toUtf8()).toStdString(); });
}

ClientOptions load(const std::string& name)
{
    if (const auto known = names(); !has(known, name))
        throw Error(known.empty()
                        ? say("There is no profile '{}'. Profiles are saved in the window's connection dialog.", name)
                        : say("There is no profile '{}', only {}.", name, listInWords(known)));
    auto file = profileFile();
    file.beginGroup(groupOf(name));
    ClientOptions options;
    for (const auto& key : file.childKeys())
        options[key.toStdString()] = file.value(key).toString().toStdString();
    return options;
}

void save(const std::string& name, ClientOptions options)
{
    if (trim(name).empty())
        throw Error(say("A profile needs a name."));
    options.erase("password");
    options.emplace("host", "localhost");
    auto file = profileFile();
    file.remove(groupOf(name));
    file.beginGroup(groupOf(name));
    for (const auto& [key, value] : options)
        file.setValue(QString::fromStdString(key), QString::fromStdString(value));
    flush(file);
}

void remove(const std::string& name)
{
    if (load(name).contains(inKeychain)) {
        QKeychain::DeletePasswordJob job(service);
        runJob(job, name);
    }
    auto file = profileFile();
    file.remove(groupOf(name));
    flush(file);
}

std::string readPassword(const std::string& name)
{
    QKeychain::ReadPasswordJob job(service);
    runJob(job, name);
    if (job.error() != QKeychain::NoError)
        throw Error(say("The keychain did not give the password of '{}': {}", name, job.errorString().toStdString()));
    return job.textData().toStdString();
}

void writePassword(const std::string& name, const std::string& password)
{
    QKeychain::WritePasswordJob job(service);
    job.setTextData(QString::fromStdString(password));
    runJob(job, name);
    if (job.error() != QKeychain::NoError)
        throw Error(say("The keychain did not take the password, so it will be asked for each time: {}",
                        job.errorString().toStdString()));
}

} // namespace lockscope::profiles
