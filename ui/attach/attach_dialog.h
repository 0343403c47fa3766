#pragma once

#include "core/input/report/input_file.h"
#include "core/search/attach/stepper.h"

#include <QDialog>

namespace lockscope::ui {

struct AttachInput {
    attach::StepperOptions options;
    std::optional<InputFile> dump;
};

/// Asks which database the application is to get, and on which port.
class AttachDialog : public QDialog {
    Q_OBJECT

public:
    static std::optional<AttachInput> ask(QWidget* parent);

private:
    explicit AttachDialog(QWidget* parent);

    AttachInput m_input;
};

} // namespace lockscope::ui
