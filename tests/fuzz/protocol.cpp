#include "core/search/attach/conversation.h"

using namespace lockscope;

/// The input is a series of packets, each after a byte for its side and its number, and a byte for its length.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    attach::Conversation conversation;
    for (std::string_view rest(data, size); rest.size() >= 2;) {
        const auto head = static_cast<unsigned char>(rest[0]);
        const auto payload = rest.substr(2, static_cast<unsigned char>(rest[1]));
        rest.remove_prefix(2 + payload.size());
        // With the second bit, the bytes come as they are, and may break off or run on.
        const auto bytes =
            ((head & 2U) != 0 ? std::string()
                              : std::string{static_cast<char>(payload.size()), 0, 0, static_cast<char>(head >> 2U)})
                .append(payload);
        if ((head & 1U) != 0)
            conversation.receiveFromServer(bytes);
        else
            conversation.receiveFromClient(bytes);
        while (conversation.hasNextPacket()) {
            conversation.nextStatement();
            conversation.takeNextPacket();
        }
    }
    return 0;
}
