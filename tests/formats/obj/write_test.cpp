#include "formats/obj/samples.hpp"
#include "support/failure.hpp"
#include "support/shapes.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

struct Recipe {
    /// Normals point away from here.
    Vec3 centre{0.25F, 0.5F, -3};
    Side side = Side::keep;
    /// Only every other mesh is edited, and only the vertices with x above 0.
    bool partly = false;
};

/// Edits for a scene that is `original`, or a bake of it.
Edits edits_for(const Scene& original, const Recipe& recipe) {
    Edits edits{.stamp = R"({"version":1})"};
    for (std::size_t index = 0; index < original.meshes.size(); index += recipe.partly ? 2 : 1) {
        const Mesh& mesh = original.meshes[index];
        const Array<Vec3> old = mesh.normals.values();
        MeshEdit& edit = edits.meshes.emplace_back(keep_mesh(original, index));
        Buffer<Vec3> normals;
        Buffer<std::uint8_t> changed;
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            changed.push_back(!recipe.partly || mesh.positions[vertex].x() > 0 ? 1 : 0);
            const Vec3 kept = old.empty() ? up() : old[vertex];
            normals.push_back(
                changed.back() != 0 ? (mesh.positions[vertex] - recipe.centre).normalized() : kept);
        }
        edit.normals = std::move(normals);
        edit.changed = std::move(changed);
        if (recipe.side != Side::keep) {
            edit.sides = Buffer<Side>(mesh.triangles.size(), recipe.side);
        }
    }
    return edits;
}

const std::vector<Recipe> recipes = {
    {}, {.side = Side::twin}, {.partly = true}, {.side = Side::twin, .partly = true}};

void expect_reads_as_applied(const std::string& text, const Recipe& recipe) {
    const auto document = open_obj(text);
    const Edits edits = edits_for(document->scene(), recipe);
    const Scene read = open_obj(write_obj(*document, edits))->scene();
    EXPECT_TRUE(drawn(read) == drawn(apply(document->scene(), edits)));
    EXPECT_EQ(read.stamp, edits.stamp);
}

TEST(ObjWrite, NoEditsGiveTheSameBytes) {
    for (const auto& [name, text] : saved_objs()) {
        EXPECT_EQ(write_obj(*open_obj(text), {}), text) << name;
    }
}

TEST(ObjWrite, ChangesNothingButNormalsAndTheStamp) {
    const auto document = open_obj("\xEF\xBB\xBF# by hand\r\nv 0 0 0 1 0 0\r\nv 1.00 0 0\r\n"
                                   "v 0 1 0\r\nvt 0 0\r\nvn 0 0 1\r\nvn 1 0 0\r\nusemtl bark\r\n"
                                   "f 1//2 2//2 3//2\r\nusemtl leaf\r\nbevel on\r\n"
                                   "f\t1/1/1  -2 \\\r\n 3/1/1 # last");
    MeshEdit edit = keep_mesh(document->scene(), 1);
    edit.normals = {Vec3(0.6F, 0, -0.8F), Vec3(0, 1, 0), Vec3(0, 1, 0)};
    EXPECT_EQ(write_obj(*document, {{edit}, "{}"}),
              "\xEF\xBB\xBF# leafwrap {}\r\n# by hand\r\nv 0 0 0 1 0 0\r\nv 1.00 0 0\r\n"
              "v 0 1 0\r\nvt 0 0\r\nvn 1 0 0\r\nusemtl bark\r\n"
              "f 1//1 2//1 3//1\r\nusemtl leaf\r\nbevel on\r\n"
              "vn 0.60000002 0 -0.80000001\r\nvn 0 1 0\r\nvn 0 1 0\r\n"
              "f\t1/1/2  -2//-2 \\\r\n 3/1/4 # last");
}

TEST(ObjWrite, AReaderFindsTheEdits) {
    for (const Recipe& recipe : recipes) {
        for (const auto& [name, text] : saved_objs()) {
            SCOPED_TRACE(name);
            expect_reads_as_applied(text, recipe);
        }
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            expect_reads_as_applied(random_obj(seed, 30), recipe);
        }
    }
}

TEST(ObjWrite, ALargeFileIsSplitAmongTasksWithoutSeams) {
    expect_reads_as_applied(random_obj(1, 40000), {.side = Side::twin, .partly = true});
}

TEST(ObjWrite, TwinsHaveVerticesOfTheirOwnWithTheirColors) {
    const auto document = open_obj("v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3\nl 1 2\n");
    MeshEdit edit = keep_mesh(document->scene(), 0);
    edit.sides = {Side::twin};
    EXPECT_THAT(
        write_obj(*document, {{edit}, "{}"}),
        HasSubstr("f 1 2 3\nv 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 4 6 5\nl 1 2\n"));
}

TEST(ObjWrite, ABakedFileLeadsToTheSameBytesAsItsOriginal) {
    std::vector<std::string> texts = {random_obj(1, 30), random_obj(2, 3), random_obj(3, 3)};
    for (const auto& entry : saved_objs()) {
        texts.push_back(entry.second);
    }
    for (const std::string& text : texts) {
        const auto original = open_obj(text);
        for (const Recipe& first : recipes) {
            const auto baked = open_obj(write_obj(*original, edits_for(original->scene(), first)));
            for (const Side side : {Side::keep, Side::twin}) {
                const Edits edits = edits_for(original->scene(), {{1, 9, 1}, side, first.partly});
                EXPECT_EQ(write_obj(*baked, edits), write_obj(*original, edits));
            }
        }
    }
}

TEST(ObjWrite, NormalsOfEverySizeReadBackExactly) {
    const auto document = open_obj(random_obj(4, 2000));
    Edits edits = edits_for(document->scene(), {});
    Random random(4);
    for (MeshEdit& edit : edits.meshes) {
        Buffer<Vec3> normals(edit.normals.size());
        for (Vec3& normal : normals) {
            const float power = std::exp2(std::floor(random.between(-12, 1)));
            normal = {power * random.between(-1, 1), std::nextafter(power, 0.0F), -power};
        }
        edit.normals = std::move(normals);
    }
    EXPECT_TRUE(drawn(open_obj(write_obj(*document, edits))->scene()) ==
                drawn(apply(document->scene(), edits)));
}

TEST(ObjWrite, ALongStampIsFoldedAndReplacedWhole) {
    const std::string stamp = fmt::format(R"({{{:a<958}\\ {:b<3000}}})", "", "");
    const std::string once = write_obj(*open_obj(plain_obj), {.stamp = stamp});
    EXPECT_LT(once.find('\n'), 1024U);
    EXPECT_EQ(open_obj(once)->scene().stamp, stamp);
    EXPECT_EQ(write_obj(*open_obj(once), {.stamp = "{}"}), "# leafwrap {}\n" + plain_obj);
}

TEST(ObjWrite, RebasesOnlyTheLibraryThatMoved) {
    const Written written = open_obj("mtllib a.mtl old oak.mtl # two\nv 0 0 0\n")
                                ->write({}, {.rebased = {{"old oak.mtl", "../in/old oak.mtl"}}});
    EXPECT_THAT(std::string(as_text(flatten(written.content))),
                StartsWith("mtllib a.mtl ../in/old oak.mtl # two\n"));
}

TEST(ObjWrite, MutatedInputIsRefusedOrBakedSoundly) {
    constexpr std::string_view letters = "\n\r \\/#-09fvntlo.e";
    Random random(5);
    const auto pick = [&](std::size_t count) {
        return static_cast<std::size_t>(random.between(0, static_cast<float>(count))) % count;
    };
    int baked = 0;
    for (const auto& entry : saved_objs()) {
        for (int round = 0; round < 150; ++round) {
            std::string text = entry.second;
            for (std::size_t changes = 1 + pick(3); changes > 0; --changes) {
                text.replace(pick(text.size()), pick(3), pick(2), letters[pick(letters.size())]);
            }
            if (failure_of([&] { open_obj(text); }) == "no error") {
                SCOPED_TRACE(text);
                const auto document = open_obj(text);
                const std::string written =
                    write_obj(*document, edits_for(document->scene(), {.side = Side::twin}));
                const auto before = drawn(document->scene());
                const auto after = drawn(open_obj(written)->scene());
                ASSERT_EQ(after.size(), before.size());
                for (std::size_t mesh = 0; mesh < before.size(); ++mesh) {
                    ASSERT_EQ(after[mesh].size(), 2 * before[mesh].size());
                }
                ++baked;
            }
        }
    }
    EXPECT_GT(baked, 200);
}

} // namespace
} // namespace leafwrap::test
