#include "export.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/formats/open.hpp"
#include "materials.hpp"
#include "mend.hpp"
#include "meshes.hpp"
#include "nodes.hpp"

#include <assimp/Exporter.hpp>
#include <assimp/postprocess.h>

namespace leafwrap::assimp {
namespace {

aiScene& scene_of(const Assimp::Importer& importer) {
    return const_cast<aiScene&>(*importer.GetScene());
}

void run_steps(Assimp::Importer& importer, unsigned steps) {
    if (importer.ApplyPostProcessing(steps) == nullptr) {
        throw Error(Error::Kind::input, importer.GetErrorString());
    }
}

/// Exporters insist on steps that would merge distinct vertices or smooth hard edges, unless those
/// have run already. So they run here, on no meshes.
void waive_forced_steps(Assimp::Importer& importer) {
    aiScene& scene = scene_of(importer);
    const unsigned count = std::exchange(scene.mNumMeshes, 0);
    scene.mFlags &= ~AI_SCENE_FLAGS_NON_VERBOSE_FORMAT;
    run_steps(importer, aiProcess_JoinIdenticalVertices | aiProcess_GenSmoothNormals);
    scene.mFlags &= ~AI_SCENE_FLAGS_NON_VERBOSE_FORMAT;
    scene.mNumMeshes = count;
}

/// Every row must hold the same values: a colour if any mesh is `colored`, and no tangent.
void prepare_for_ply(aiMesh& mesh, bool colored) {
    drop_sets(mesh, 1, 1);
    delete[] std::exchange(mesh.mTangents, nullptr);
    delete[] std::exchange(mesh.mBitangents, nullptr);
    if (colored && !mesh.HasVertexColors(0)) {
        mesh.mColors[0] = new aiColor4D[mesh.mNumVertices];
        std::fill_n(mesh.mColors[0], mesh.mNumVertices, aiColor4D(1));
    }
}

void prepare_meshes(Assimp::Importer& importer, std::string_view to, Reply& reply) {
    aiScene& scene = scene_of(importer);
    if (is_gltf(to)) {
        for (aiMesh* mesh : meshes_of(scene)) {
            note_primitive_types(*mesh);
            triangulate_polygons(*mesh);
        }
        run_steps(importer, aiProcess_SortByPType);
    }
    const bool colored = std::any_of(scene.mMeshes, scene.mMeshes + scene.mNumMeshes,
                                     [](const aiMesh* mesh) { return mesh->HasVertexColors(0); });
    for (aiMesh* mesh : meshes_of(scene)) {
        join_vertices(*mesh);
        if (is_gltf(to)) {
            reply.meshes.push_back(copy_vertices(*mesh, Rows::by_vertex));
        } else if (to == ".fbx") {
            reply.meshes.push_back(copy_vertices(*mesh, Rows::by_corner));
            drop_sets(*mesh, 1, 0);
        } else if (to == ".obj") {
            // With colours, the exporter's positions are not what the standard describes.
            drop_sets(*mesh, 1, 0);
        } else if (to == ".ply") {
            prepare_for_ply(*mesh, colored);
        } else if (to == ".x" && mesh->HasNormals()) {
            // The exporter reverses them.
            std::for_each_n(mesh->mNormals, mesh->mNumVertices, [](aiVector3D& n) { n = -n; });
        }
    }
    waive_forced_steps(importer);
}

std::string content_of(const aiExportDataBlob& blob) {
    return {static_cast<const char*>(blob.data), blob.size};
}

} // namespace

void export_model(Assimp::Importer& importer, std::string_view from, const Exporter& to,
                  Reply& reply) {
    aiScene& scene = scene_of(importer);
    adapt_materials(scene, from, to.extension);
    if (!to.has_nodes) {
        flatten_nodes(scene);
    } else if (to.extension == ".fbx") {
        factor_transforms(scene, Rotations::euler_angles);
        arrange_for_fbx(scene);
    } else if (is_gltf(to.extension)) {
        factor_transforms(scene, Rotations::quaternions);
    }
    prepare_meshes(importer, to.extension, reply);

    Assimp::Exporter exporter;
    const aiExportDataBlob* blob = exporter.ExportToBlob(&scene, to.id);
    if (blob == nullptr) {
        throw Error(Error::Kind::input, exporter.GetErrorString());
    }
    reply.file = mend_export(content_of(*blob), to.extension);
    if (to.extension == ".obj" && blob->next != nullptr) {
        reply.mtl = to_bytes(content_of(*blob->next));
    }
}

} // namespace leafwrap::assimp
