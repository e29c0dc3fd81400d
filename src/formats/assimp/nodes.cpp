#include "nodes.hpp"

#include "leafwrap/core/glob.hpp"
#include "leafwrap/core/limits.hpp"

#include <assimp/SceneCombiner.h>
#include <fmt/format.h>

#include <set>

namespace leafwrap::assimp {
namespace {

constexpr std::string_view pivot_mark = "_$AssimpFbx$_";
constexpr double centimetres_per_metre = 100;

template <class T>
T setting(const aiScene& scene, const std::string& key, T fallback) {
    if (scene.mMetaData != nullptr) {
        scene.mMetaData->Get(key, fallback);
    }
    return fallback;
}

void adopt(aiNode& parent, const std::vector<aiNode*>& children) {
    replace_array(parent.mChildren, parent.mNumChildren, children);
    for (aiNode* child : children) {
        child->mParent = &parent;
    }
}

/// The name of the real node that a pivot node belongs to.
std::string_view owner_name(const aiString& name) {
    return view(name).substr(0, view(name).find(pivot_mark));
}

void fold_pivots_below(aiNode& node, const std::set<std::string_view>& moving) {
    const auto moves = [&](const aiNode* one) { return moving.contains(owner_name(one->mName)); };
    std::vector<aiNode*> kept;
    for (aiNode* child : children_of(node)) {
        fold_pivots_below(*child, moving);
        const std::span<aiNode*> below = children_of(*child);
        if (owner_name(child->mName) == view(child->mName) || child->mNumMeshes > 0 ||
            moves(child) || std::any_of(below.begin(), below.end(), moves)) {
            kept.push_back(child);
            continue;
        }
        for (aiNode* grandchild : below) {
            grandchild->mTransformation = child->mTransformation * grandchild->mTransformation;
            kept.push_back(grandchild);
        }
        adopt(*child, {});
        delete child;
    }
    adopt(node, kept);
}

void give_each_mesh_a_node(aiNode& node, const aiScene& scene) {
    if (node.mNumMeshes < 2) {
        return;
    }
    std::vector<aiNode*> children(children_of(node).begin(), children_of(node).end());
    for (const unsigned mesh : meshes_of(node)) {
        const aiMaterial& material = *scene.mMaterials[scene.mMeshes[mesh]->mMaterialIndex];
        // The node's name comes last, since engines look for a LOD suffix.
        auto* child = children.emplace_back(new aiNode(material.GetName().C_Str()));
        child->mName.Append("_");
        child->mName.Append(node.mName.C_Str());
        replace_array(child->mMeshes, child->mNumMeshes, {mesh});
    }
    replace_array(node.mMeshes, node.mNumMeshes, {});
    adopt(node, children);
}

/// Gives the top of the chain that stands for the node.
aiNode* factor_node(aiNode* node, Rotations rotations) {
    std::vector<aiNode*> children;
    for (aiNode* child : children_of(*node)) {
        children.push_back(factor_node(child, rotations));
    }
    adopt(*node, children);
    const std::string name(view(node->mName));
    std::vector<Transform> factors = plain_factors(to_transform(node->mTransformation), rotations);
    while (true) {
        Eigen::Map<Eigen::Matrix4f>(&node->mTransformation.a1) =
            factors.back().matrix().transpose().cast<float>();
        factors.pop_back();
        if (factors.empty()) {
            return node;
        }
        aiNode* child =
            std::exchange(node, new aiNode(fmt::format("pivot{}_{}", factors.size(), name)));
        adopt(*node, {child});
    }
}

/// Without a tree, a parent's LOD name has to become part of the node's own.
std::string flat_name(const aiNode& node) {
    const aiNode* level = &node;
    while (level != nullptr && fold_case(view(level->mName)).find("lod") == std::string::npos) {
        level = level->mParent;
    }
    return level == nullptr || level == &node
               ? std::string(view(node.mName))
               : fmt::format("{}_{}", view(node.mName), view(level->mName));
}

void place_mesh(aiMesh& mesh, const Transform& to_scene) {
    const auto map = [&](aiVector3D* vectors, const auto& change) {
        for (aiVector3D& vector : std::span(vectors, vectors != nullptr ? mesh.mNumVertices : 0)) {
            const Vec3d changed = change(to_vec3(vector).cast<double>().eval());
            vector = aiVector3D(changed.x(), changed.y(), changed.z());
        }
    };
    const Eigen::Matrix3d normal_matrix = to_scene.linear().inverse().transpose();
    map(mesh.mVertices, [&](const Vec3d& position) -> Vec3d { return to_scene * position; });
    map(mesh.mNormals, [&](const Vec3d& normal) -> Vec3d {
        const Vec3d turned = (normal_matrix * normal).normalized();
        return turned.allFinite() ? turned : normal;
    });
    if (to_scene.linear().determinant() < 0) {
        for (const aiFace& face : faces_of(mesh)) {
            std::reverse(corners_of(face).begin() + 1, corners_of(face).end());
        }
    }
}

} // namespace

void settle_fbx_space(aiScene& scene) {
    // Versions of Assimp differ in the type that they give the unit.
    const double unit =
        setting<double>(scene, "UnitScaleFactor", setting<float>(scene, "UnitScaleFactor", 1.0F));
    const double scale = (unit > 0 ? unit : 1) / centimetres_per_metre;
    aiMatrix4x4 to_scene;
    std::set<int> axes;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const int row = name == "CoordAxis" ? 0 : name == "UpAxis" ? 1 : 2;
        const int axis = std::clamp(setting<std::int32_t>(scene, name, row), 0, 2);
        to_scene[row][row] = 0;
        to_scene[row][axis] = setting<std::int32_t>(scene, name + "Sign", 1) < 0 ? -scale : scale;
        axes.insert(axis);
    }
    if (axes.size() < 3) {
        aiMatrix4x4::Scaling(aiVector3D(scale), to_scene);
    }
    scene.mRootNode->mTransformation = to_scene;
}

void fold_pivot_nodes(aiScene& scene) {
    std::set<std::string_view> moving;
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
        for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels)) {
            moving.insert(owner_name(channel->mNodeName));
        }
    }
    fold_pivots_below(*scene.mRootNode, moving);
}

void factor_transforms(aiScene& scene, Rotations rotations) {
    if (!scene.HasAnimations() && !is_skinned(scene)) {
        scene.mRootNode = factor_node(scene.mRootNode, rotations);
    }
}

void arrange_for_fbx(aiScene& scene) {
    aiNode* old_root = scene.mRootNode;
    // A glTF's only top node is imported as the root, with the artist's name for it.
    const bool is_real = view(old_root->mName) != "RootNode" && view(old_root->mName) != "ROOT";
    if (is_real || old_root->mNumMeshes > 0 || old_root->mTransformation != aiMatrix4x4()) {
        if (!is_real) {
            old_root->mName = "Scene";
        }
        scene.mRootNode = new aiNode("RootNode");
        adopt(*scene.mRootNode, {old_root});
    }
    for_each_node(*scene.mRootNode,
                  [&](aiNode& node, const Transform&) { give_each_mesh_a_node(node, scene); });
    delete scene.mMetaData;
    scene.mMetaData = new aiMetadata();
    scene.mMetaData->Add("UnitScaleFactor", centimetres_per_metre);
}

void flatten_nodes(aiScene& scene) {
    std::vector<aiMesh*> placed;
    std::uint64_t vertices = 0;
    for_each_node(*scene.mRootNode, [&](aiNode& node, const Transform& to_scene) {
        for (unsigned& mesh : meshes_of(node)) {
            limits::check(vertices += scene.mMeshes[mesh]->mNumVertices, limits::vertices,
                          "placed vertices");
            Assimp::SceneCombiner::Copy(&placed.emplace_back(), scene.mMeshes[mesh]);
            placed.back()->mName = flat_name(node);
            place_mesh(*placed.back(), to_scene);
            mesh = placed.size() - 1;
        }
        node.mTransformation = aiMatrix4x4();
    });
    for (const aiMesh* mesh : meshes_of(scene)) {
        delete mesh;
    }
    replace_array(scene.mMeshes, scene.mNumMeshes, placed);
}

} // namespace leafwrap::assimp
