#include "formats/textures/image.hpp"
#include "support/catch.hpp"

namespace strafelab::test {
namespace {

std::string jpeg_segment(char marker, const std::string& body) {
    const std::size_t length = body.size() + 2;
    return std::string{'\xFF', marker, static_cast<char>(length / 256), static_cast<char>(length)} +
           body;
}

/// A Huffman table of so many codes of 15 bits and of 16, which all stand for 0.
std::string long_codes(char which, std::size_t each) {
    return jpeg_segment('\xC4', which + std::string(14, '\0') +
                                    std::string(2, static_cast<char>(each)) +
                                    std::string(2 * each, '\0'));
}

/// One grey texel, with more segments `before` its scan and `after` it.
std::string grey_jpeg(const std::string& before, const std::string& after) {
    return "\xFF\xD8" + jpeg_segment('\xDB', '\0' + std::string(64, '\1')) +
           jpeg_segment('\xC0', {8, 0, 1, 0, 1, 1, 1, 0x11, 0}) + long_codes(0, 1) +
           long_codes(0x10, 1) + before + jpeg_segment('\xDA', {1, 1, 0, 0, 63, 0}) +
           std::string(4, '\0') + after + "\xFF\xD9";
}

}  // namespace

TEST_CASE("a JPEG is refused if a Huffman table has more than 256 codes") {
    CHECK(decode_image(grey_jpeg("", "")).value().at(0, 0) == Texel{128, 128, 128, 255});
    CHECK(decode_image(grey_jpeg(long_codes(1, 128), "")));
    CHECK(decode_image(grey_jpeg(jpeg_segment('\xE1', long_codes(1, 255)), "")));
    CHECK_FALSE(decode_image(grey_jpeg(long_codes(1, 129), "")));
    CHECK_FALSE(decode_image(grey_jpeg("\xFF\xFF" + long_codes(1, 255), "")));
    CHECK_FALSE(decode_image(grey_jpeg("", long_codes(0x13, 255))));
}

}  // namespace strafelab::test
