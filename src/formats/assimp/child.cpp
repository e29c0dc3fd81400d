#include "catalog.hpp"
#include "export.hpp"
#include "leafwrap/core/error.hpp"
#include "leafwrap/formats/open.hpp"
#include "meshes.hpp"
#include "nodes.hpp"
#include "reach.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/IOStream.hpp>
#include <assimp/config.h>

#include <atomic>
#include <cstdio>
#include <set>
#include <thread>

namespace leafwrap {
namespace assimp {
namespace {

using namespace std::chrono_literals;

/// What Assimp may take: a start, and more for each byte that it reads. Well over ten times what
/// it needs for a compressed FBX.
constexpr std::uint64_t base_memory = 1ULL << 30;
constexpr std::uint64_t memory_per_byte = 200;
constexpr std::chrono::seconds base_time = 30s;
constexpr std::uint64_t bytes_per_second = 100'000;

[[noreturn]] void give_up(std::string cause) {
    std::replace(cause.begin(), cause.end(), '\n', ' ');
    std::fputs(("\n" + cause + "\n").c_str(), stderr);
    std::_Exit(failed_status);
}

/// Ends this process once it has used more time or memory than its input can account for.
class Allowance {
public:
    Allowance() {
        platform::end_after(base_time);
        std::thread([this, at_start = platform::peak_memory()] {
            while (platform::peak_memory() - at_start <= base_memory + memory_per_byte * bytes_) {
                std::this_thread::sleep_for(10ms);
            }
            give_up("took far more memory than a file of this size needs, and was stopped");
        }).detach();
    }

    void count_input(std::uint64_t bytes) {
        bytes_ += bytes;
        platform::end_after(base_time + std::chrono::seconds(bytes_ / bytes_per_second));
    }

private:
    std::atomic<std::uint64_t> bytes_ = 0;
};

/// Lets Assimp read what is in the model's reach, and write nothing.
class Sandbox final : public Assimp::IOSystem {
public:
    Sandbox(ModelFile model, Allowance& allowance)
        : model_(std::move(model)), allowance_(allowance) {}

    bool Exists(const char* file) const override { return in_reach(model_, text_path(file)); }

    Assimp::IOStream* Open(const char* file, const char* mode) override {
        if (mode[0] != 'r' || !Exists(file)) {
            return nullptr;
        }
        Assimp::IOStream* stream = disk_.Open(file, "rb");
        if (stream != nullptr &&
            opened_.insert(std::filesystem::canonical(text_path(file))).second) {
            allowance_.count_input(stream->FileSize());
        }
        return stream;
    }

    void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }
    char getOsSeparator() const override { return disk_.getOsSeparator(); }

private:
    Assimp::DefaultIOSystem disk_;
    ModelFile model_;
    Allowance& allowance_;
    std::set<std::filesystem::path> opened_;
};

std::string read_stdin() {
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), stdin)) {
        bytes.append(block.data(), size);
    }
    return bytes;
}

aiScene& import_model(Assimp::Importer& importer, const ModelFile& input, Allowance& allowance) {
    importer.SetIOHandler(new Sandbox(input, allowance));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    const aiScene* imported = nullptr;
    if (input.path.empty()) {
        const std::string glb = read_stdin();
        allowance.count_input(glb.size());
        imported = importer.ReadFileFromMemory(glb.data(), glb.size(), 0, "glb");
    } else {
        imported = importer.ReadFile(path_text(input.path), 0);
    }
    if (imported == nullptr || imported->mRootNode == nullptr) {
        throw Error(Error::Kind::input, importer.GetErrorString());
    }
    // The importer stays the owner, since only then does an exporter know which steps have run.
    auto& scene = const_cast<aiScene&>(*imported);
    if (!scene.HasMeshes() && !scene.HasAnimations() && scene.mRootNode->mNumChildren == 0) {
        fail(Error::Kind::input, "it finds nothing there, as in a file that is cut short");
    }
    for (aiMesh* mesh : meshes_of(scene)) {
        check_faces(*mesh);
        settle_sets(*mesh);
    }
    if (extension_of(input) == ".fbx") {
        settle_fbx_space(scene);
        fold_pivot_nodes(scene);
    }
    return scene;
}

Extent measure(const aiScene& scene) {
    Extent extent;
    for_each_node(*scene.mRootNode, [&](const aiNode& node, const Transform& to_scene) {
        for (const unsigned index : meshes_of(node)) {
            const aiMesh& mesh = *scene.mMeshes[index];
            for (const aiFace& face : faces_of(mesh)) {
                if (face.mNumIndices >= 3) {
                    extent.triangles += face.mNumIndices - 2;
                    for (const unsigned vertex : corners_of(face)) {
                        extent.box.extend(to_scene *
                                          to_vec3(mesh.mVertices[vertex]).cast<double>());
                    }
                }
            }
        }
    });
    return extent;
}

Reply answer(const Request& request, Assimp::Importer& importer, Allowance& allowance) {
    aiScene& scene = import_model(importer, request.input, allowance);
    const std::string from = request.input.path.empty() ? ".glb" : extension_of(request.input);
    Reply reply;
    if (const Exporter* exporter = find_exporter(request.extension)) {
        reply.extent = measure(scene);
        reply.skinned = is_skinned(scene);
        export_model(importer, from, *exporter, reply);
        return reply;
    }
    if (!is_patched(from)) {
        flatten_nodes(scene);
    }
    for (const aiMesh* mesh : meshes_of(scene)) {
        const Mesh copy = copy_vertices(*mesh, Rows::by_vertex);
        reply.meshes.push_back({.positions = copy.positions, .normals = copy.normals});
    }
    return reply;
}

} // namespace
} // namespace assimp

int run_assimp_child(std::span<const std::string> arguments) {
    const std::optional<assimp::Request> request = assimp::parse_request(arguments);
    if (!request) {
        return 2;
    }
    // Its thread outlives this function.
    static assimp::Allowance allowance;
    try {
        Assimp::Importer importer;
        for (const Bytes& piece : assimp::encode(assimp::answer(*request, importer, allowance))) {
            if (!piece.empty()) {
                std::fwrite(piece.data(), 1, piece.size(), stdout);
            }
        }
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            assimp::give_up("found no room in the temporary folder");
        }
        // Freeing the scene would take time, and is one more place where Assimp can crash.
        std::_Exit(0);
    } catch (const std::exception& error) {
        assimp::give_up(fmt::format("failed on it ({})", error.what()));
    }
}

} // namespace leafwrap
