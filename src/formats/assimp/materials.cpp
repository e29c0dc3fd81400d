#include "materials.hpp"

#include "../gltf/uri.hpp"
#include "leafwrap/formats/open.hpp"

#include <assimp/GltfMaterial.h>
#include <fmt/format.h>

#include <optional>
#include <set>

namespace leafwrap::assimp {
namespace {

std::optional<std::string> texture_path(const aiMaterial& material, unsigned type,
                                        unsigned index = 0) {
    aiString path;
    if (material.Get(AI_MATKEY_TEXTURE(type, index), path) != aiReturn_SUCCESS) {
        return std::nullopt;
    }
    return std::string(view(path));
}

/// An empty path removes the texture.
void set_texture(aiMaterial& material, unsigned type, unsigned index, const std::string& path) {
    if (path.empty()) {
        material.RemoveProperty(AI_MATKEY_TEXTURE(type, index));
    } else {
        const aiString text(path);
        material.AddProperty(&text, AI_MATKEY_TEXTURE(type, index));
    }
}

/// "png" or "jpg", by the content. Empty for all else.
std::string_view web_format(const aiTexture& texture) {
    const std::string_view bytes(reinterpret_cast<const char*>(texture.pcData), texture.mWidth);
    return bytes.starts_with("\x89PNG") ? "png" : bytes.starts_with("\xFF\xD8") ? "jpg" : "";
}

/// How the exporter must name a picture that the model holds. Empty if it cannot write that one.
std::string embedded_path(aiTexture& texture, int index, std::string_view to) {
    const bool is_a_file = texture.mHeight == 0;
    const std::string_view format = is_a_file ? web_format(texture) : "";
    if (!format.empty()) {
        std::fill(std::begin(texture.achFormatHint), std::end(texture.achFormatHint), '\0');
        format.copy(texture.achFormatHint, format.size());
    }
    if (to == ".fbx" && is_a_file) {
        // Importers tell embedded pictures apart by name, and glTF's may have none.
        const std::string_view name = view(texture.mFilename);
        if (name.find('.') == std::string_view::npos) {
            texture.mFilename = fmt::format("{}_{}.{}", name.empty() ? "texture" : name, index,
                                            &texture.achFormatHint[0]);
        }
        return texture.mFilename.C_Str();
    }
    const bool is_dump = to.starts_with(".ass") || to == ".json";
    return is_dump || (is_gltf(to) && !format.empty()) ? fmt::format("*{}", index) : "";
}

/// Assimp neither decodes nor encodes glTF's URIs.
std::string external_path(std::string path, std::string_view from, std::string_view to) {
    if (is_gltf(from)) {
        const std::optional<std::string> decoded = gltf::uri_to_path(path);
        if (!decoded) {
            return path;
        }
        path = *decoded;
    }
    std::replace(path.begin(), path.end(), '\\', '/');
    // In an MTL, a line break would start another statement.
    std::erase_if(path, [](char letter) { return letter == '\n' || letter == '\r'; });
    return is_gltf(to) ? gltf::path_to_uri(path) : path;
}

void adapt_textures(aiScene& scene, std::string_view from, std::string_view to) {
    struct Use {
        aiMaterial* material;
        unsigned type;
        unsigned index;
        std::string path;
        int embedded;
    };
    // All are looked up before any is renamed.
    std::vector<Use> uses;
    for (aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        for (const auto* property : std::span(material->mProperties, material->mNumProperties)) {
            if (view(property->mKey) == _AI_MATKEY_TEXTURE_BASE) {
                const std::string path =
                    texture_path(*material, property->mSemantic, property->mIndex).value_or("");
                uses.push_back(
                    {material, property->mSemantic, property->mIndex, path,
                     path.empty() ? -1 : scene.GetEmbeddedTextureAndIndex(path.c_str()).second});
            }
        }
    }
    for (const Use& use : uses) {
        set_texture(*use.material, use.type, use.index,
                    use.embedded >= 0
                        ? embedded_path(*scene.mTextures[use.embedded], use.embedded, to)
                        : external_path(use.path, from, to));
    }
}

/// glTF cuts leaves out by the colour texture's alpha, and multiplies that texture by the colour.
void enter_gltf(aiMaterial& material) {
    // These would bring KHR_materials_pbrSpecularGlossiness, which few programs still read.
    material.RemoveProperty(AI_MATKEY_COLOR_SPECULAR);
    material.RemoveProperty(AI_MATKEY_TEXTURE_SPECULAR(0));
    material.RemoveProperty(AI_MATKEY_SHININESS);
    // Exporters disagree on which way transparency runs, and nobody means an invisible plant.
    if (float opacity = 1;
        material.Get(AI_MATKEY_OPACITY, opacity) == aiReturn_SUCCESS && opacity <= 0) {
        material.RemoveProperty(AI_MATKEY_OPACITY);
    }
    if (!texture_path(material, aiTextureType_DIFFUSE)) {
        return;
    }
    const aiColor4D white(1);
    material.AddProperty(&white, 1, AI_MATKEY_COLOR_DIFFUSE);
    if (texture_path(material, aiTextureType_OPACITY)) {
        const aiString mode("MASK");
        material.AddProperty(&mode, AI_MATKEY_GLTF_ALPHAMODE);
    }
}

/// Other formats name the texture a second time, as opacity.
void leave_gltf(aiMaterial& material) {
    aiString mode("OPAQUE");
    material.Get(AI_MATKEY_GLTF_ALPHAMODE, mode);
    if (view(mode) != "OPAQUE") {
        set_texture(material, aiTextureType_OPACITY, 0,
                    texture_path(material, aiTextureType_DIFFUSE).value_or(""));
    }
}

/// OBJ and FBX take materials of one name for one material.
void make_names_distinct(aiScene& scene) {
    std::set<std::string> taken;
    for (unsigned index = 0; index < scene.mNumMaterials; ++index) {
        std::string name(view(scene.mMaterials[index]->GetName()));
        while (name.empty() || !taken.insert(name).second) {
            name = fmt::format("{}_{}", name.empty() ? "material" : name, index);
        }
        const aiString text(name);
        scene.mMaterials[index]->AddProperty(&text, AI_MATKEY_NAME);
    }
}

} // namespace

void adapt_materials(aiScene& scene, std::string_view from, std::string_view to) {
    adapt_textures(scene, from, to);
    for (aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        if (is_gltf(to) && !is_gltf(from)) {
            enter_gltf(*material);
        } else if (is_gltf(from) && !is_gltf(to)) {
            leave_gltf(*material);
        }
    }
    if (!is_gltf(to)) {
        make_names_distinct(scene);
    }
}

} // namespace leafwrap::assimp
