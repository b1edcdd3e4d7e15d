// Damaged files must give an error or a sound model. CRUMPLE_MUTATION_SEED picks other damage.
#include "fixtures.hpp"

#include "core/failure.hpp"
#include "core/random.hpp"
#include "formats/raster.hpp"
#include "support/folders.hpp"

#include <algorithm>
#include <cstdlib>

namespace crumple::test {
namespace {

Random seeded_random() {
    const char* seed = std::getenv("CRUMPLE_MUTATION_SEED");
    return Random(seed != nullptr ? std::strtoull(seed, nullptr, 10) : 1);
}

// Most changes keep the length, so that they get past a container's size check.
std::string mutated(std::string content, Random& random) {
    constexpr std::string_view digits = "0123456789";
    constexpr const char* extremes[] = {"-1", "0", "65536", "4294967295", "1e38", "1e999", "null", "[]", "\"\""};
    const bool is_text = content.find('\0') == std::string::npos;
    for (int changes = 1 + random.below(3); changes > 0 && !content.empty(); --changes) {
        const std::size_t at = random.below(static_cast<int>(content.size()));
        const std::size_t digit = std::min(content.find_first_of(digits, at), content.size() - 1);
        const int kind = random.below(16);
        if (kind == 0) {
            content.resize(at);
        } else if (kind < 4) {
            content[at] = static_cast<char>(random.next());
        } else if (kind < 7) {
            content[at] = static_cast<char>(content[at] ^ 1 << random.below(8));
        } else if (kind < 12) {
            content[digit] = digits[random.below(digits.size())];
        } else if (is_text) {
            content.replace(digit, 1, extremes[random.below(std::size(extremes))]);
        } else {
            std::fill_n(&content[at], std::min<std::size_t>(4, content.size() - at), kind % 2 == 0 ? '\xFF' : '\0');
        }
    }
    return content;
}

// Damages `content`, saved as `damaged_name`, and reads `model_name`. The first `kept` bytes stay whole.
void survives(const ScratchFolder& folder, const std::string& model_name, const std::string& damaged_name,
              const std::string& content, int trials, std::size_t kept = 0) {
    Random random = seeded_random();
    int accepted = 0;
    for (int trial = 0; trial < trials; ++trial) {
        or_fail(write_file(folder / damaged_name, content.substr(0, kept) + mutated(content.substr(kept), random)));
        const Result<Model> model = read_model(folder / model_name);
        if (!model) {
            ASSERT_EQ(model.error().message.find('\n'), std::string::npos) << model.error().message;
            continue;
        }
        ASSERT_TRUE(is_sound(*model)) << "trial " << trial;
        ++accepted;
    }
    EXPECT_GT(accepted, 0) << "the damage never got past the first checks";
}

void survives(const std::string& name, const std::string& content, int trials, std::size_t kept = 0) {
    survives(ScratchFolder(), name, name, content, trials, kept);
}

std::size_t binary_start(const std::string& glb) {
    return glb.find(std::string("BIN\0", 4)) + 4;
}

TEST(Mutation, Glb) {
    survives("car.glb", as_string(or_fail(encode_glb(sample_model()))), 600);
    survives("car.glb", sample_skinned_glb(), 600);
}

TEST(Mutation, GltfText) {
    const ScratchFolder folder;
    constexpr std::size_t json_start = 20;
    for (const std::string& glb :
         {as_string(or_fail(encode_glb(sample_model()))), sample_meshopt_glb(), sample_skinned_glb()}) {
        const std::size_t start = binary_start(glb);
        or_fail(write_file(folder / "car.bin", glb.substr(start)));
        const std::string json = glb.substr(json_start, start - 8 - json_start);
        survives(folder, "car.gltf", "car.gltf", replaced(json, R"("buffers":[{)", R"("buffers":[{"uri":"car.bin",)"),
                 400);
    }
}

TEST(Mutation, CompressedStreams) {
    for (const std::string& glb : {sample_draco_glb(false), sample_draco_glb(true), sample_meshopt_glb()}) {
        survives("car.glb", glb, 500, binary_start(glb));
    }
}

TEST(Mutation, ObjAndMtl) {
    const ScratchFolder folder;
    or_fail(write_file(folder / "car.obj", sample_obj()));
    survives(folder, "car.obj", "car.mtl", sample_mtl(), 60);
    survives(folder, "car.obj", "car.obj", sample_obj(), 120);
}

TEST(Mutation, Fbx) {
    survives("car.fbx", sample_text_fbx(), 120);
    survives("car.fbx", sample_binary_fbx(), 120);
}

TEST(Mutation, Images) {
    Random random = seeded_random();
    for (const Bytes& whole :
         {sample_png(), sample_jpeg(), sample_webp(), as_bytes(sample_tga()), as_bytes(sample_bmp())}) {
        const char* name = whole[0] == 0 ? "image.tga" : "image";
        for (int trial = 0; trial < 300; ++trial) {
            const Bytes damaged = as_bytes(mutated(as_string(whole), random));
            const Result<Image> image = catch_failure("", [&] {
                const std::optional<Image> raster = formats::decode_raster(name, damaged);
                return raster ? *raster : or_fail(decode_image(damaged));
            });
            if (!image) continue;
            ASSERT_EQ(std::ssize(image->rgba), 4LL * image->width * image->height);
        }
    }
}

} // namespace
} // namespace crumple::test
