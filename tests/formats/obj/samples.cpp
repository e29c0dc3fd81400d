#include "formats/obj/samples.hpp"

#include "support/shapes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace leafwrap::test {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

} // namespace

const std::string plain_obj = R"(# A comment
mtllib tree.mtl
o Tree
v 0 0 0
v 1 0 0
v 1 1 0
v 0 1 0
v -0.5 0.5 0
vt 0 0
vt 1 0
vt 1 1
vn 0 0 1
usemtl Bark
f 1/1/1 2/2/1 3/3/1
usemtl Leaves
s off
f 1/1/1 2/2/1 3/3/1 4/1/1
l 1 2
o Bush
v 2 0 1.5
vn 0 1 0
usemtl Twigs
f 1/1/2 6/2/2 3/3/2 4/1/1 5/2/1
)";

std::map<std::string, std::string> saved_objs() {
    const std::string last_face = "f 1/1/2 6/2/2 3/3/2 4/1/1 5/2/1";
    return {
        {"plain", plain_obj},
        {"byte order mark", "\xEF\xBB\xBF" + plain_obj},
        {"CRLF", replaced(plain_obj, "\n", "\r\n")},
        {"CR", replaced(plain_obj, "\n", "\r")},
        {"tabs", replaced(plain_obj, " ", "\t")},
        {"padding", replaced(replaced(plain_obj, " ", "  "), "\n", " \t\n\n  ")},
        {"no final break", plain_obj.substr(0, plain_obj.size() - 1)},
        {"continued lines", replaced(replaced(plain_obj, "/1 ", "/1 \\\n"), "v 1 ", "v 1\\\r\n ")},
        {"comments", replaced(plain_obj, "\n", " # C:\\trees\\\n")},
        {"exponents", replaced(replaced(plain_obj, "v 1 ", "v +1.0e+00 "), "1.5", "15E-1")},
        {"weights", replaced(replaced(plain_obj, "1.5", "1.5 1"), "vt 1 1", "vt 1 1 0")},
        {"negative indices",
         replaced(replaced(plain_obj, last_face, "f -6/-3/-1 -1/-2/-1 -4/-1/-1 -3/-3/-2 -2/-2/-2"),
                  "f 1/1/1 ", "f -5/-3/-1 ")},
        {"vertices last",
         replaced(plain_obj, "v 2 0 1.5\nvn 0 1 0\n", "") + "v 2 0 1.5\nvn 0 1 0\n"},
    };
}

std::string random_obj(std::uint64_t seed, std::size_t cards) {
    Random random(seed);
    const auto one_in = [&](float count) { return random.between(0, count) < 1; };
    std::string text;
    for (std::size_t card = 0; card < cards; ++card) {
        if (one_in(static_cast<float>(cards) / 3)) {
            text += fmt::format("o Object{}\n", card);
        }
        if (one_in(static_cast<float>(cards) / 8)) {
            text += fmt::format("usemtl Material{}\n", card % 3);
        }
        const Vec3 centre = 5 * random.direction();
        const Vec3 normal = random.direction();
        const Vec3 right = normal.unitOrthogonal();
        const bool relative = one_in(2);
        const bool has_uv = !one_in(4);
        const bool has_normal = !one_in(4);
        std::string face = "f";
        for (int corner = 0; corner < 4; ++corner) {
            const Vec3 side = corner % 2 == 0 ? right : normal.cross(right);
            const Vec3 position = centre + (corner < 2 ? side : -side);
            text += fmt::format("v {} {} {}\n", position.x(), position.y(), position.z());
            const std::string own = relative ? "-1" : std::to_string(card + 1);
            face += relative ? fmt::format(" {}", corner - 4)
                             : fmt::format(" {}", 4 * card + corner + 1);
            face += has_uv ? "/" + own : has_normal ? "/" : "";
            face += has_normal ? "/" + own : "";
        }
        text += fmt::format("vt {} 0.5\nvn {} {} {}\n{}\n", card, normal.x(), normal.y(),
                            normal.z(), face);
    }
    return text;
}

std::unique_ptr<Document> open_obj(const std::string& text, const std::string& mtl) {
    return read_obj(to_bytes(text), [mtl](const std::string& /*path*/) {
        return mtl.empty() ? std::nullopt : std::optional(to_bytes(mtl));
    });
}

std::string write_obj(const Document& document, const Edits& edits) {
    return std::string(as_text(flatten(document.write(edits, {.extension = ".obj"}).content)));
}

std::vector<std::vector<std::array<float, 24>>> drawn(const Scene& scene) {
    std::vector<std::vector<std::array<float, 24>>> meshes;
    for (const Mesh& mesh : scene.meshes) {
        const Array<Vec3> normals = mesh.normals.values();
        const Array<Vec2> uvs = mesh.uv_sets.empty() ? Array<Vec2>() : mesh.uv_sets[0].values();
        auto& triangles = meshes.emplace_back();
        for (const Triangle& triangle : mesh.triangles) {
            Eigen::Map<Eigen::Matrix<float, 8, 3>> corners(triangles.emplace_back().data());
            for (int corner = 0; corner < 3; ++corner) {
                const std::uint32_t vertex = triangle[corner];
                corners.col(corner) << mesh.positions[vertex],
                    normals.empty() ? Vec3::Zero() : normals[vertex],
                    uvs.empty() ? Vec2::Zero() : uvs[vertex];
            }
        }
        std::sort(triangles.begin(), triangles.end());
    }
    return meshes;
}

} // namespace leafwrap::test
