#include "mtl.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/core/glob.hpp"
#include "text.hpp"

#include <algorithm>

namespace leafwrap::obj {
namespace {

struct TextureMap {
    std::string path;
    Vec2 offset = Vec2::Zero();
    Vec2 scale = Vec2::Ones();
};

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
    return std::find(choices.begin(), choices.end(), word) != choices.end();
}

/// Reads up to three numbers, of which the third is for solid textures.
Vec2 parse_option_vector(Words& words, Vec2 vector) {
    vector.x() = words.number().value_or(vector.x());
    vector.y() = words.number().value_or(vector.y());
    words.number();
    return vector;
}

/// Reads options and then a file's name, which may hold spaces or start with a dash.
TextureMap parse_map(Words& words) {
    TextureMap map;
    while (true) {
        Words ahead = words;
        const std::string_view option = ahead.word();
        if (option == "-o") {
            map.offset = parse_option_vector(ahead, map.offset);
        } else if (option == "-s") {
            map.scale = parse_option_vector(ahead, map.scale);
        } else if (option == "-t" || option == "-mm") {
            parse_option_vector(ahead, Vec2::Zero());
        } else if (is_one_of(option, {"-blendu", "-blendv", "-bm", "-boost", "-cc", "-clamp",
                                      "-colorspace", "-imfchan", "-texres", "-type"})) {
            ahead.word();
        } else {
            map.path = to_path(words.name());
            return map;
        }
        words = ahead;
    }
}

class MtlReader {
public:
    MtlReader(const std::string& path, MaterialLibrary& library)
        : folder_(path.substr(0, path.rfind('/') + 1)), library_(library) {}

    void read(Words words) {
        const std::string keyword = fold_case(words.word());
        if (keyword == "newmtl") {
            const std::string name = unfold(words.name());
            const auto [entry, added] = library_.materials.emplace(name, Material{.name = name});
            material_ = added ? &entry->second : &unused_;
        } else if (keyword == "kd" && !material_->color_image) {
            const float red = words.number().value_or(1.0F);
            const float green = words.number().value_or(red);
            material_->color.head<3>() = Vec3(red, green, words.number().value_or(red));
        } else if (keyword == "d") {
            const float opacity = words.number().value_or(1.0F);
            if (opacity > 0 && opacity < 1) {
                material_->color.w() = opacity;
                material_->alpha = Material::Alpha::blend;
            }
        } else if (keyword.starts_with("map_") ||
                   is_one_of(keyword, {"bump", "norm", "disp", "decal", "refl"})) {
            if (keyword != "map_aat") {
                read_map(keyword, parse_map(words));
            }
        }
    }

private:
    void read_map(const std::string& keyword, const TextureMap& map) {
        if (map.path.empty()) {
            return;
        }
        const bool whole = map.path.front() == '/' || map.path.find(':') != std::string::npos;
        const std::string path = whole ? map.path : folder_ + map.path;
        library_.textures.insert(path);
        if (keyword == "map_kd") {
            // Exporters fill Kd with grey or black beside a map, and importers ignore it then.
            material_->color.head<3>() = Vec3::Ones();
            material_->color_image = image(path);
            material_->uv_transform << map.scale.x(), 0, map.offset.x(), //
                0, map.scale.y(), map.offset.y();
        } else if (keyword == "map_d") {
            material_->opacity_image = image(path);
            material_->alpha = std::max(material_->alpha, Material::Alpha::mask);
        } else if (is_one_of(keyword, {"map_bump", "bump", "norm", "map_kn"})) {
            material_->normal_uv_set = 0;
        }
        if (material_->opacity_image == material_->color_image) {
            material_->opacity_image.reset();
        }
    }

    std::size_t image(const std::string& path) {
        const auto [entry, added] = images_.emplace(path, library_.images.size());
        if (added) {
            library_.images.push_back({.path = path});
        }
        return entry->second;
    }

    std::string folder_;
    MaterialLibrary& library_;
    std::map<std::string, std::size_t> images_;
    /// Takes statements that belong to no material, or to a second of the same name.
    Material unused_;
    Material* material_ = &unused_;
};

} // namespace

void read_mtl(const Bytes& bytes, const std::string& path, MaterialLibrary& library) {
    const Bytes whole = with_final_break(bytes);
    const std::string_view text = as_text(whole);
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        fail(Error::Kind::input, "its material file '{}' is UTF-16; save that as UTF-8", path);
    }
    MtlReader reader(path, library);
    for (std::size_t at = first_statement(text); at < text.size(); at = next_statement(text, at)) {
        reader.read(Words(text, at));
    }
}

} // namespace leafwrap::obj
