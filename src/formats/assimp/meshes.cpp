#include "meshes.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/formats/polygon.hpp"

#include <numeric>
#include <unordered_map>

namespace leafwrap::assimp {
namespace {

/// Calls `visit(values)` for each array with one value a vertex, of a mesh or of a morph target.
template <class AnyMesh, class Visit>
void for_each_array(AnyMesh& mesh, const Visit& visit) {
    const auto visit_if_present = [&](auto* values) {
        if (values != nullptr) {
            visit(values);
        }
    };
    for (aiVector3D* values : {mesh.mVertices, mesh.mNormals, mesh.mTangents, mesh.mBitangents}) {
        visit_if_present(values);
    }
    std::for_each(std::begin(mesh.mTextureCoords), std::end(mesh.mTextureCoords), visit_if_present);
    std::for_each(std::begin(mesh.mColors), std::end(mesh.mColors), visit_if_present);
}

template <class Visit>
void for_each_array_and_shape(aiMesh& mesh, const Visit& visit) {
    for_each_array(mesh, visit);
    for (aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        for_each_array(*shape, visit);
    }
}

template <class T>
void append_bytes(std::string& key, const T& value) {
    key.append(reinterpret_cast<const char*>(&value), sizeof value);
}

std::span<aiVertexWeight> weights_of(const aiBone& bone) {
    return {bone.mWeights, bone.mNumWeights};
}

/// For each vertex, the first that is like it.
std::vector<unsigned> first_alike(aiMesh& mesh) {
    std::vector<std::string> weights(mesh.HasBones() ? mesh.mNumVertices : 0);
    for (unsigned bone = 0; bone < mesh.mNumBones; ++bone) {
        for (const aiVertexWeight& weight : weights_of(*mesh.mBones[bone])) {
            append_bytes(weights.at(weight.mVertexId), bone);
            append_bytes(weights.at(weight.mVertexId), weight.mWeight);
        }
    }
    std::vector<unsigned> first(mesh.mNumVertices);
    std::unordered_map<std::string, unsigned> seen(mesh.mNumVertices);
    std::string key;
    for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
        key = weights.empty() ? std::string_view() : weights[vertex];
        for_each_array_and_shape(mesh, [&](auto* values) { append_bytes(key, values[vertex]); });
        first[vertex] = seen.try_emplace(key, vertex).first->second;
    }
    return first;
}

template <class T, class Load>
Array<T> gather(const std::vector<unsigned>& vertices, const Load& load) {
    Buffer<T> values(vertices.size());
    std::transform(vertices.begin(), vertices.end(), values.begin(), load);
    return values;
}

Vec4 tangent_frame(const aiMesh& mesh, unsigned vertex) {
    const Vec3 normal = to_vec3(mesh.mNormals[vertex]);
    const Vec3 tangent =
        unit_or(to_vec3(mesh.mTangents[vertex]), unit_or(normal, up()).unitOrthogonal());
    const bool mirrored = normal.cross(tangent).dot(to_vec3(mesh.mBitangents[vertex])) < 0;
    return {tangent.x(), tangent.y(), tangent.z(), mirrored ? -1.0F : 1.0F};
}

} // namespace

void check_faces(const aiMesh& mesh) {
    for (const aiFace& face : faces_of(mesh)) {
        const std::span<unsigned> corners = corners_of(face);
        if (corners.empty() ||
            *std::max_element(corners.begin(), corners.end()) >= mesh.mNumVertices) {
            fail(Error::Kind::input, "it is damaged or cut short, with faces that lack vertices");
        }
    }
}

void settle_sets(aiMesh& mesh) {
    const auto close_gaps = [](auto& sets) {
        std::fill(std::remove(std::begin(sets), std::end(sets), nullptr), std::end(sets), nullptr);
    };
    close_gaps(mesh.mTextureCoords);
    close_gaps(mesh.mColors);
    for (unsigned set = 0; set < AI_MAX_NUMBER_OF_TEXTURECOORDS; ++set) {
        mesh.mNumUVComponents[set] = mesh.mTextureCoords[set] != nullptr ? 2 : 0;
    }
}

void note_primitive_types(aiMesh& mesh) {
    constexpr std::array<unsigned, 5> by_corners = {0, aiPrimitiveType_POINT, aiPrimitiveType_LINE,
                                                    aiPrimitiveType_TRIANGLE,
                                                    aiPrimitiveType_POLYGON};
    mesh.mPrimitiveTypes = 0;
    for (const aiFace& face : faces_of(mesh)) {
        mesh.mPrimitiveTypes |= by_corners.at(std::min(face.mNumIndices, 4U));
    }
}

void triangulate_polygons(aiMesh& mesh) {
    if ((mesh.mPrimitiveTypes & aiPrimitiveType_POLYGON) == 0) {
        return;
    }
    std::vector<aiFace> faces;
    std::vector<Vec3> positions;
    std::vector<Triangle> triangles;
    for (const aiFace& face : faces_of(mesh)) {
        if (face.mNumIndices <= 3) {
            faces.push_back(face);
            continue;
        }
        positions.clear();
        for (const unsigned vertex : corners_of(face)) {
            positions.push_back(to_vec3(mesh.mVertices[vertex]));
        }
        triangles.resize(face.mNumIndices - 2);
        triangulate(positions.data(), 0, face.mNumIndices, triangles.data());
        for (const auto& [a, b, c] : triangles) {
            aiFace& added = faces.emplace_back();
            replace_array(added.mIndices, added.mNumIndices,
                          {face.mIndices[a], face.mIndices[b], face.mIndices[c]});
        }
    }
    replace_array(mesh.mFaces, mesh.mNumFaces, faces);
    mesh.mPrimitiveTypes &= ~static_cast<unsigned>(aiPrimitiveType_POLYGON);
    mesh.mPrimitiveTypes |= aiPrimitiveType_TRIANGLE;
}

void join_vertices(aiMesh& mesh) {
    const std::vector<unsigned> first = first_alike(mesh);
    std::vector<unsigned> index(first.size());
    unsigned count = 0;
    for (unsigned vertex = 0; vertex < first.size(); ++vertex) {
        index[vertex] = first[vertex] == vertex ? count++ : index[first[vertex]];
    }
    for_each_array_and_shape(mesh, [&](auto* values) {
        for (unsigned vertex = 0; vertex < first.size(); ++vertex) {
            values[index[vertex]] = values[vertex];
        }
    });
    mesh.mNumVertices = count;
    for (aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        shape->mNumVertices = count;
    }
    for (const aiFace& face : faces_of(mesh)) {
        for (unsigned& vertex : corners_of(face)) {
            vertex = index[vertex];
        }
    }
    for (aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const std::span<aiVertexWeight> weights = weights_of(*bone);
        bone->mNumWeights = 0;
        for (const aiVertexWeight& weight : weights) {
            if (first[weight.mVertexId] == weight.mVertexId) {
                weights[bone->mNumWeights++] = {index[weight.mVertexId], weight.mWeight};
            }
        }
    }
}

void drop_sets(aiMesh& mesh, unsigned first_uv_set, unsigned first_color_set) {
    for (unsigned set = first_uv_set; set < AI_MAX_NUMBER_OF_TEXTURECOORDS; ++set) {
        delete[] std::exchange(mesh.mTextureCoords[set], nullptr);
        mesh.mNumUVComponents[set] = 0;
    }
    for (unsigned set = first_color_set; set < AI_MAX_NUMBER_OF_COLOR_SETS; ++set) {
        delete[] std::exchange(mesh.mColors[set], nullptr);
    }
}

Mesh copy_vertices(const aiMesh& mesh, Rows rows) {
    std::vector<unsigned> vertices;
    if (rows == Rows::by_vertex) {
        vertices.resize(mesh.mNumVertices);
        std::iota(vertices.begin(), vertices.end(), 0U);
    } else {
        for (const aiFace& face : faces_of(mesh)) {
            vertices.insert(vertices.end(), corners_of(face).begin(), corners_of(face).end());
        }
    }
    const auto vectors = [&](const aiVector3D* values) {
        return gather<Vec3>(vertices, [&](unsigned vertex) { return to_vec3(values[vertex]); });
    };
    Mesh copy{.positions = vectors(mesh.mVertices)};
    if (mesh.HasNormals()) {
        copy.normals = Channel<Vec3>(vectors(mesh.mNormals));
    }
    if (mesh.HasNormals() && mesh.HasTangentsAndBitangents()) {
        copy.tangent_sets.emplace_back(
            gather<Vec4>(vertices, [&](unsigned vertex) { return tangent_frame(mesh, vertex); }));
    }
    for (unsigned set = 0; mesh.HasTextureCoords(set); ++set) {
        const aiVector3D* uvs = mesh.mTextureCoords[set];
        const aiString* name = mesh.GetTextureCoordsName(set);
        copy.uv_sets.emplace_back(
            gather<Vec2>(vertices, [&](unsigned i) { return Vec2(uvs[i].x, uvs[i].y); }),
            name != nullptr ? name->C_Str() : "");
    }
    for (unsigned set = 0; mesh.HasVertexColors(set); ++set) {
        const aiColor4D* colors = mesh.mColors[set];
        copy.color_sets.emplace_back(gather<Vec4>(vertices, [&](unsigned i) {
            return Vec4(colors[i].r, colors[i].g, colors[i].b, colors[i].a);
        }));
    }
    return copy;
}

} // namespace leafwrap::assimp
