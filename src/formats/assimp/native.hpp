#pragma once

#include "leafwrap/core/math.hpp"

#include <assimp/scene.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

/// Assimp's own types, which only the child process meets.
namespace leafwrap::assimp {

inline std::string_view view(const aiString& text) { return {text.data, text.length}; }
inline Vec3 to_vec3(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

inline Transform to_transform(const aiMatrix4x4& matrix) {
    Transform transform;
    transform.matrix() = Eigen::Map<const Eigen::Matrix4f>(&matrix.a1).transpose().cast<double>();
    return transform;
}

inline std::span<aiMesh*> meshes_of(const aiScene& scene) {
    return {scene.mMeshes, scene.mNumMeshes};
}
inline std::span<aiFace> faces_of(const aiMesh& mesh) { return {mesh.mFaces, mesh.mNumFaces}; }
inline std::span<unsigned> corners_of(const aiFace& face) {
    return {face.mIndices, face.mNumIndices};
}
inline std::span<aiNode*> children_of(const aiNode& node) {
    return {node.mChildren, node.mNumChildren};
}
inline std::span<unsigned> meshes_of(const aiNode& node) { return {node.mMeshes, node.mNumMeshes}; }

inline bool is_skinned(const aiScene& scene) {
    return std::any_of(scene.mMeshes, scene.mMeshes + scene.mNumMeshes,
                       [](const aiMesh* mesh) { return mesh->HasBones(); });
}

/// Gives one of Assimp's counted arrays new items. What the old ones point to is not freed.
template <class T>
void replace_array(T*& items, unsigned& count, const std::vector<T>& values) {
    delete[] items;
    items = values.empty() ? nullptr : new T[values.size()];
    count = values.size();
    std::copy(values.begin(), values.end(), items);
}

/// Calls `visit(node, to_scene)` for a node and all below it, parents first.
template <class Visit>
void for_each_node(aiNode& node, const Visit& visit,
                   const Transform& parent = Transform::Identity()) {
    const Transform to_scene = parent * to_transform(node.mTransformation);
    visit(node, to_scene);
    for (aiNode* child : children_of(node)) {
        for_each_node(*child, visit, to_scene);
    }
}

} // namespace leafwrap::assimp
