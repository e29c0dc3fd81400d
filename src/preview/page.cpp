// Writes the manifest that viewer/manifest.js describes, and sets it into the viewer.

#include "leafwrap/preview/page.hpp"

#include "appearance.hpp"
#include "leafwrap/core/base64.hpp"
#include "leafwrap/core/digest.hpp"
#include "leafwrap/core/error.hpp"
#include "page_mesh.hpp"
#include "page_viewer.hpp"

#include <nlohmann/json.hpp>

namespace leafwrap::page {

using Json = nlohmann::json;

void to_json(Json& json, const Span& span) {
    json = {{"offset", span.offset}, {"size", span.size}};
}

void to_json(Json& json, const Table& table) {
    json = {{"offset", table.bytes.offset},
            {"count", table.count},
            {"width", table.width},
            {"step", table.step}};
}

void to_json(Json& json, const Run& run) {
    json = {{"first", run.first},
            {"count", run.count},
            {"material", run.material},
            {"role", run.role},
            {"twoSided", run.two_sided}};
}

void to_json(Json& json, const Version& version) {
    json = version.tables;
    json["runs"] = version.runs;
}

void to_json(Json& json, const PageMesh& mesh) {
    json = {{"positions", mesh.positions},
            {"uvs", mesh.uvs},
            {"before", mesh.before},
            {"after", mesh.after}};
}

void to_json(Json& json, const Picture& picture) {
    json = {{"width", picture.width},
            {"height", picture.height},
            {"color", picture.color},
            {"cutoff", picture.cutoff},
            {"coverage", picture.coverage}};
    if (picture.alpha) {
        json["alpha"] = *picture.alpha;
    }
}

void to_json(Json& json, const Finish& finish) {
    json = {{"color", finish.color}};
    if (finish.picture) {
        json["picture"] = *finish.picture;
    }
}

namespace {

/// Pictures have this side at most, or half of it in a file that has many.
constexpr int largest_picture = 1024;
constexpr std::size_t many_images = 24;
/// Browsers hold no string of 512 MiB, and the page is read as one.
constexpr std::size_t largest_page = 500'000'000;

Json to_array(const Vec3d& vector) { return {vector.x(), vector.y(), vector.z()}; }

int picture_side(const Subject& subject) {
    const bool many = std::ranges::any_of(subject.files, [](const Subject::File& file) {
        return file.before.scene.images.size() > many_images;
    });
    return many ? largest_picture / 2 : largest_picture;
}

/// Alike for pieces that differ only in their placement.
std::uint64_t mesh_key(const Subject& subject, const Exhibit::Piece& piece) {
    const Subject::File& file = subject.files[piece.file];
    const Subject::Label& label = file.labels[piece.part];
    Digest digest;
    digest.add(piece.file).add(label.role).add(label.foliage);
    for (const Scene* scene : {&file.before.scene, &file.after}) {
        digest.add(scene->parts[piece.part].mesh);
        for (const std::size_t material : scene->parts[piece.part].materials) {
            digest.add(material);
        }
    }
    return digest.value();
}

/// The flags that leafwrapUnpack and leafwrapFromTangentSpace call for.
Json describe_packing(const PackedChannel* packed, const Format& format) {
    if (packed == nullptr) {
        return nullptr;
    }
    return {{"flipV", format.v_points_down && !packed->color_channels},
            {"signed", packed->signed_range},
            {"tangentSpace", packed->tangent_space}};
}

class ManifestWriter {
public:
    ManifestWriter(const Subject& subject, Payload& payload)
        : subject_(subject), payload_(payload), materials_(payload, picture_side(subject)),
          exhibits_(exhibits(subject)),
          origin_(exhibits_.empty() ? Vec3d::Zero() : Vec3d(exhibits_.front().bounds.center())) {}

    Json write() {
        for (std::size_t file = 0; file < subject_.files.size(); ++file) {
            for (std::size_t part = 0; part < subject_.files[file].labels.size(); ++part) {
                add_part({file, part});
            }
        }
        const Exhibit everything{.levels = {{.pieces = pieces_}}};
        const Format format = subject_.files.empty() ? Format() : subject_.files[0].after.format;
        return {{"title", subject_.title},
                {"command", subject_.command},
                {"measures", measures()},
                {"notes", drawing_notes(subject_, {&everything, 1})},
                {"zeroLevel", -origin_.y()},
                {"flipsBackFaces", format.states_sidedness},
                {"wrappedPacking", describe_packing(find_packed(subject_, "wrapped"), format)},
                {"outlinePacking", describe_packing(outline_channel(subject_), format)},
                {"pictures", materials_.pictures()},
                {"materials", materials_.finishes()},
                {"meshes", meshes_},
                {"parts", parts_},
                {"plants", plants()}};
    }

private:
    void add_part(const Exhibit::Piece& piece) {
        const Subject::File& file = subject_.files[piece.file];
        const Part& part = file.before.scene.parts[piece.part];
        const Mesh& mesh = file.before.scene.meshes[part.mesh];
        if (mesh.triangles.empty()) {
            return;
        }
        const auto [entry, is_new] =
            mesh_index_.try_emplace(mesh_key(subject_, piece), meshes_.size());
        if (is_new) {
            meshes_.push_back(encode_mesh(subject_, piece, materials_, payload_));
        }

        const Transform place(Eigen::Translation3d(-origin_) * part.to_scene);
        Box3d bounds;
        for (const Vec3& position : mesh.positions) {
            bounds.extend(place * position.cast<double>());
        }
        const Eigen::Matrix4d matrix =
            (place * Eigen::Translation3d(meshes_[entry->second].origin)).matrix();
        const Subject::Label& label = file.labels[piece.part];
        Json json = {{"mesh", entry->second},
                     {"matrix", std::vector(matrix.data(), matrix.data() + matrix.size())},
                     {"low", to_array(bounds.min())},
                     {"high", to_array(bounds.max())},
                     {"lod", label.lod}};
        if (label.plant) {
            json["plant"] = *label.plant;
        }
        part_index_[{piece.file, piece.part}] = pieces_.size();
        pieces_.push_back(piece);
        parts_.push_back(std::move(json));
    }

    Json measures() const {
        // A list of pairs, which the library would otherwise take for an object.
        Json list = Json::array();
        for (const auto& [name, value] : subject_.measures) {
            list.push_back(Json::array({name, value}));
        }
        return list;
    }

    Json plants() {
        Json list = Json::array();
        for (const Subject::PlantInfo& plant : subject_.plants) {
            list.push_back({{"name", plant.name},
                            {"preset", plant.preset},
                            {"parts", Json::array()},
                            {"proxy", encode_proxy(plant.proxy, origin_, payload_)},
                            {"missedRays", plant.missed_rays},
                            {"faultyTriangles", plant.faulty_triangles}});
        }
        for (const Exhibit& exhibit : exhibits_) {
            if (!exhibit.plant) {
                continue;
            }
            for (const Exhibit::Level& level : exhibit.levels) {
                for (const Exhibit::Piece& piece : level.pieces) {
                    list[*exhibit.plant]["parts"].push_back(
                        part_index_.at({piece.file, piece.part}));
                }
            }
        }
        return list;
    }

    const Subject& subject_;
    Payload& payload_;
    Materials materials_;
    std::vector<Exhibit> exhibits_;
    /// The page's floats are relative to this point of the scene, which may be far from zero.
    Vec3d origin_;
    std::vector<PageMesh> meshes_;
    std::map<std::uint64_t, std::size_t> mesh_index_;
    /// Those that have triangles, and their entries.
    std::vector<Exhibit::Piece> pieces_;
    Json parts_ = Json::array();
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> part_index_;
};

/// ASCII JSON with no "<", so that no name can end its script element or open a comment.
std::string inert_text(const Json& json) {
    std::string text;
    for (const char character : json.dump(-1, ' ', true, Json::error_handler_t::replace)) {
        text += character == '<' ? std::string_view("\\u003c") : std::string_view(&character, 1);
    }
    return text;
}

} // namespace
} // namespace leafwrap::page

namespace leafwrap {

Preview write_page(const Subject& subject) {
    page::Payload payload;
    const page::Json manifest = page::ManifestWriter(subject, payload).write();
    const std::array<std::pair<std::string_view, std::string>, 3> insertions{
        {{"@script-hash@", to_base64(page::viewer_script_hash())},
         {"@manifest@", page::inert_text(manifest)},
         {"@payload@", to_base64(payload.deflated())}}};

    // Markers are sought in the viewer alone, never in what was inserted.
    std::string_view rest = page::viewer_html();
    std::string html;
    for (const auto& [marker, text] : insertions) {
        const std::size_t at = rest.find(marker);
        assert(at != std::string_view::npos);
        html.append(rest.substr(0, at)).append(text);
        rest.remove_prefix(at + marker.size());
    }
    html += rest;
    if (html.size() > page::largest_page) {
        fail(Error::Kind::limit, "the page would be too large for a browser; ask for a .png sheet");
    }
    return {.content = to_bytes(std::move(html)),
            .notes = manifest["notes"].get<std::vector<std::string>>()};
}

} // namespace leafwrap
