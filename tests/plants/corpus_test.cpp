#include "leafwrap/formats/open.hpp"
#include "sculpt.hpp"
#include "support/scratch.hpp"

#include <gtest/gtest.h>

#include <regex>
#include <sstream>

namespace leafwrap::test {
namespace {

enum class Label : std::uint8_t { either, foliage, untouched };

struct Labelled {
    std::string path;
    Scene scene;
    /// By part, then by slot.
    std::vector<std::vector<Label>> labels;
};

Labelled load(const std::string& path, const std::string& foliage, const std::string& untouched) {
    const std::filesystem::path file = corpus_folder() / path;
    const SideFileReader side_files = [&](const std::string& name) -> std::optional<Bytes> {
        const std::filesystem::path side = file.parent_path() / name;
        return exists(side) ? std::optional(to_bytes(read_text(side))) : std::nullopt;
    };
    Labelled loaded{
        path,
        open_document(to_bytes(read_text(file)), file.extension().string(), side_files)->scene()};
    const Scene& scene = loaded.scene;
    std::size_t position = 0;
    for (const Part& part : scene.parts) {
        loaded.labels.emplace_back();
        for (const std::size_t material : part.materials) {
            const std::string text = scene.nodes[part.node].name + '|' +
                                     scene.materials[material].name + '|' +
                                     std::to_string(position++);
            const auto matches = [&](const std::string& pattern) {
                return !pattern.empty() && std::regex_search(text, std::regex(pattern));
            };
            loaded.labels.back().push_back(matches(foliage)     ? Label::foliage
                                           : matches(untouched) ? Label::untouched
                                                                : Label::either);
        }
    }
    return loaded;
}

/// The files that our own readers take.
const std::vector<Labelled>& corpus() {
    static const std::vector<Labelled> files = [] {
        std::vector<Labelled> all;
        std::istringstream table(read_text(corpus_folder() / "labels.tsv"));
        for (std::string line; std::getline(table, line);) {
            std::istringstream row(line);
            std::array<std::string, 4> cells;
            for (std::string& cell : cells) {
                std::getline(row, cell, '\t');
            }
            if (cells[1] == "plain" || cells[1] == "compressed") {
                all.push_back(load(cells[0], cells[2], cells[3]));
            }
        }
        return all;
    }();
    return files;
}

Scene scrambled(Scene scene) {
    int next = 0;
    const auto rename = [&](auto& things) {
        for (auto& thing : things) {
            thing.name = "q" + std::to_string(next++);
        }
    };
    rename(scene.nodes);
    rename(scene.meshes);
    rename(scene.materials);
    std::fill(scene.images.begin(), scene.images.end(), Image{});
    return scene;
}

/// Of the area with each label, the share that is foliage. `leaf(part, triangle)` tells.
std::map<Label, double> wrapped_shares(const Labelled& file,
                                       const std::function<bool(std::size_t, std::size_t)>& leaf) {
    std::map<Label, double> areas;
    std::map<Label, double> shares;
    for (std::size_t index = 0; index < file.scene.parts.size(); ++index) {
        const Part& part = file.scene.parts[index];
        const Mesh& mesh = file.scene.meshes[part.mesh];
        for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            const auto [a, b, c] = mesh.triangles[triangle];
            const double area = (mesh.positions[b] - mesh.positions[a])
                                    .cross(mesh.positions[c] - mesh.positions[a])
                                    .norm();
            const Label label = file.labels[index][mesh.slot(triangle)];
            areas[label] += area;
            shares[label] += leaf(index, triangle) ? area : 0;
        }
    }
    for (auto& share : shares) {
        share.second /= areas[share.first];
    }
    return shares;
}

bool is_leaf(const PartSurvey& part, std::size_t triangle) {
    return !part.leaves.empty() && part.leaves[triangle] != Leaf::none;
}

/// A crown of balls is as like a heap of stones as a plant: only its name tells.
bool has_solid_crown(const Labelled& file) {
    const Survey named = survey_of(file.scene);
    return std::any_of(named.parts[0].begin(), named.parts[0].end(), [](const PartSurvey& part) {
        return !part.leaves.empty() &&
               std::count(part.leaves.begin(), part.leaves.end(), Leaf::open) == 0 &&
               part.findings[0].evidence.find("solid") != std::string::npos;
    });
}

class Corpus : public testing::Test {
protected:
    void SetUp() override {
        if (!exists(corpus_folder())) {
            GTEST_SKIP() << "there is no corpus beside the checkout";
        }
    }

    static void expect_labels(const Labelled& file, std::map<Label, double> shares, double stray,
                              bool may_miss) {
        if (shares.contains(Label::foliage) && !may_miss) {
            EXPECT_GT(shares[Label::foliage], 0.9) << file.path;
        }
        EXPECT_LE(shares[Label::untouched], stray) << file.path;
    }
};

TEST_F(Corpus, MatchesItsLabels) {
    for (const Labelled& file : corpus()) {
        const Survey found = survey_of(file.scene);
        const auto leaf = [&](std::size_t part, std::size_t triangle) {
            return is_leaf(found.parts[0][part], triangle);
        };
        expect_labels(file, wrapped_shares(file, leaf), 0, false);
        EXPECT_LE(found.plants.size(), 1) << file.path;
    }
}

TEST_F(Corpus, MatchesItsLabelsWithItsNamesScrambled) {
    for (const Labelled& file : corpus()) {
        const Survey found = survey_of(scrambled(file.scene));
        const auto leaf = [&](std::size_t part, std::size_t triangle) {
            return is_leaf(found.parts[0][part], triangle);
        };
        expect_labels(file, wrapped_shares(file, leaf), 0, has_solid_crown(file));
        EXPECT_LE(found.plants.size(), 1) << file.path;
    }
}

TEST_F(Corpus, MatchesItsLabelsAsOneNamelessMeshWithOneMaterial) {
    for (const Labelled& file : corpus()) {
        std::vector<std::size_t> starts = {0};
        for (const Part& part : file.scene.parts) {
            starts.push_back(starts.back() + file.scene.meshes[part.mesh].triangles.size());
        }
        const Survey found = survey_of(merged(file.scene));
        const auto leaf = [&](std::size_t part, std::size_t triangle) {
            return is_leaf(found.parts[0][0], starts[part] + triangle);
        };
        // A loose flake of bark in the leaves' material is a leaf to any eye.
        expect_labels(file, wrapped_shares(file, leaf), 0.005, has_solid_crown(file));
        EXPECT_LE(found.plants.size(), 1) << file.path;
    }
}

} // namespace
} // namespace leafwrap::test
