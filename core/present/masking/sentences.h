#pragma once

#include "core/present/masking/disguise.h"

namespace lockscope {

/// Masks a sentence that may quote anything. Nothing passes for not being recognised: a word stays only if it is one of
/// LockScope's own or a name that masked statements show too, and a number only if it counts something.
std::string maskSentence(std::string_view text, Disguise& disguise);

} // namespace lockscope
