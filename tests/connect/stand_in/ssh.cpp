// Stands in for `ssh -N -L`: forwards one loopback port to another, for the destination that the test expects.

#include <QCoreApplication>
#include <QDir>
#include <QTcpServer>
#include <QTcpSocket>

#include <fstream>
#include <iostream>
#include <unistd.h>

int main(int argc, char** argv)
{
    // As ssh does.
    closefrom(3);
    const QCoreApplication application(argc, argv);
    const auto arguments = QCoreApplication::arguments();
    const auto forward = arguments.value(arguments.indexOf("-L") + 1).split(':');
    QTcpServer listener;
    if (arguments.last() != "ssh://dba@gateway:2222" ||
        !listener.listen(QHostAddress::LocalHost, forward.value(1).toUShort())) {
        std::cerr << "Permission denied (publickey).\n";
        return 1;
    }
    QObject::connect(&listener, &QTcpServer::newConnection, [&] {
        auto* near = listener.nextPendingConnection();
        auto* far = new QTcpSocket(near);
        far->connectToHost(QHostAddress::LocalHost, forward.value(3).toUShort());
        QObject::connect(near, &QTcpSocket::readyRead, far, [=] { far->write(near->readAll()); });
        QObject::connect(far, &QTcpSocket::readyRead, near, [=] { near->write(far->readAll()); });
    });
    std::ofstream(QDir::home().filePath("ssh.pid").toStdString()) << getpid();
    std::ofstream(arguments.value(arguments.indexOf("-S") + 1).toStdString()) << "ready";
    return QCoreApplication::exec();
}
