#include <crumple/image.hpp>

#include "formats/image_kind.hpp"
#include "formats/limits.hpp"
#include "formats/text.hpp"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <algorithm>
#include <memory>

namespace crumple {
namespace {

using namespace formats;
using Encoded = std::span<const std::uint8_t>;

constexpr int channels = 4;

struct PngImage : png_image {
    PngImage() : png_image{} { version = PNG_IMAGE_VERSION; }
    ~PngImage() { png_image_free(this); }
    PngImage(const PngImage&) = delete;
    PngImage& operator=(const PngImage&) = delete;
};

// glTF wants colour-space chunks ignored, and libpng's simple interface would apply them.
Bytes without_colour_space(Encoded png) {
    constexpr std::size_t signature_bytes = 8;
    constexpr std::size_t framing_bytes = 12; // length, type and checksum
    Bytes kept(png.begin(), png.begin() + signature_bytes);
    for (Encoded rest = png.subspan(signature_bytes); rest.size() >= framing_bytes;) {
        std::size_t length = 0;
        for (const std::uint8_t byte : rest.first(4)) length = length << 8U | byte;
        const Encoded chunk = rest.first(std::min(length + framing_bytes, rest.size()));
        const std::string_view type = as_text(chunk.subspan(4, 4));
        if (type != "gAMA" && type != "cHRM" && type != "iCCP" && type != "cICP") {
            kept.insert(kept.end(), chunk.begin(), chunk.end());
        }
        rest = rest.subspan(chunk.size());
    }
    return kept;
}

Image decode_png(Encoded encoded) {
    const Bytes plain = without_colour_space(encoded);
    PngImage png;
    const auto check = [&](int success) {
        if (success == 0) throw Failure(std::string("the PNG image is damaged (") + png.message + ")");
    };
    check(png_image_begin_read_from_memory(&png, plain.data(), plain.size()));
    Image image = blank_image(png.width, png.height);
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    check(png_image_finish_read(&png, nullptr, image.rgba.data(), 0, nullptr));
    return image;
}

Image decode_jpeg(Encoded encoded) {
    constexpr int most_progressive_scans = 200;
    const std::unique_ptr<void, void (*)(tjhandle)> decoder(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    tjhandle jpeg = decoder.get();
    if (jpeg == nullptr) throw std::bad_alloc();
    const auto check = [&](int status) {
        if (status == 0) return;
        // Many sound files draw a warning, but one that ends early would be half grey.
        const std::string cause = tj3GetErrorStr(jpeg);
        if (tj3GetErrorCode(jpeg) == TJERR_WARNING && cause.find("remature end") == std::string::npos) return;
        throw Failure("the JPEG image is damaged (" + cause + ")");
    };
    check(tj3Set(jpeg, TJPARAM_SCANLIMIT, most_progressive_scans));
    check(tj3DecompressHeader(jpeg, encoded.data(), encoded.size()));
    Image image = blank_image(tj3Get(jpeg, TJPARAM_JPEGWIDTH), tj3Get(jpeg, TJPARAM_JPEGHEIGHT));
    check(tj3Decompress8(jpeg, encoded.data(), encoded.size(), image.rgba.data(), 0, TJPF_RGBA));
    return image;
}

Image decode_webp(Encoded encoded) {
    int width = 0;
    int height = 0;
    if (WebPGetInfo(encoded.data(), encoded.size(), &width, &height) != 0) {
        Image image = blank_image(width, height);
        Bytes& rgba = image.rgba;
        if (WebPDecodeRGBAInto(encoded.data(), encoded.size(), rgba.data(), rgba.size(), width * channels))
            return image;
    }
    throw Failure("the WebP image is damaged");
}

} // namespace

Image formats::blank_image(std::int64_t width, std::int64_t height) {
    if (width <= 0 || height <= 0) throw Failure("the image has no pixels");
    limits::texture_side.check(std::max(width, height));
    return {static_cast<int>(width), static_cast<int>(height), Bytes(width * height * channels)};
}

ImageKind formats::image_kind(Encoded encoded) {
    const std::string_view start = as_text(encoded);
    if (start.starts_with("\x89PNG\r\n\x1A\n")) return ImageKind::png;
    if (start.starts_with("\xFF\xD8\xFF")) return ImageKind::jpeg;
    if (start.starts_with("RIFF") && start.size() >= 12 && start.substr(8, 4) == "WEBP") return ImageKind::webp;
    return ImageKind::other;
}

Result<Image> decode_image(Encoded encoded) {
    return catch_failure("", [&] {
        switch (image_kind(encoded)) {
            case ImageKind::png:
                return decode_png(encoded);
            case ImageKind::jpeg:
                return decode_jpeg(encoded);
            case ImageKind::webp:
                return decode_webp(encoded);
            case ImageKind::other:
                break;
        }
        throw Failure("it is not a PNG, JPEG or WebP image; convert it to one of those");
    });
}

Result<Bytes> encode_png(const Image& image) {
    return catch_failure("cannot encode a PNG image", [&] {
        if (image.width <= 0 || image.height <= 0 ||
            image.rgba.size() != static_cast<std::size_t>(image.width) * image.height * channels) {
            throw Failure("its width and height do not match its pixels");
        }
        PngImage png;
        png.width = image.width;
        png.height = image.height;
        png.format = PNG_FORMAT_RGBA;
        png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
        Bytes encoded(size);
        if (png_image_write_to_memory(&png, encoded.data(), &size, 0, image.rgba.data(), 0, nullptr) == 0) {
            throw Failure(png.message);
        }
        encoded.resize(size);
        encoded.shrink_to_fit();
        return encoded;
    });
}

} // namespace crumple
