#include "leafwrap/formats/obj/obj.hpp"

#include "model.hpp"
#include "output.hpp"
#include "write.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace leafwrap {
namespace {

class ObjDocument final : public Document {
public:
    explicit ObjDocument(obj::Model model) : model_(std::move(model)) {}

    const Scene& scene() const override { return model_.scene; }
    std::vector<Reference> references() const override { return model_.references; }
    Written write(const Edits& edits, const WriteOptions& options) const override {
        return {.content = obj::write_model(model_, edits, options.rebased)};
    }

private:
    obj::Model model_;
};

void print_vectors(std::string_view keyword, const Array<Vec3>& vectors,
                   const std::function<Vec3(const Vec3&)>& to_scene, obj::Output& output) {
    for (const Vec3& vector : vectors) {
        output.add(keyword);
        output.add_vector(to_scene(vector));
        output.add("\n");
    }
}

} // namespace

std::unique_ptr<Document> read_obj(const Bytes& bytes, const SideFileReader& side_files) {
    return std::make_unique<ObjDocument>(obj::read_model(bytes, side_files));
}

Bytes create_obj(const Scene& scene) {
    obj::Arena arena;
    obj::Output output(arena);
    std::size_t first_position = 1;
    std::size_t first_normal = 1;
    for (const Part& part : scene.parts) {
        const Mesh& mesh = scene.meshes[part.mesh];
        const Array<Vec3> normals = mesh.normals.values();
        const Eigen::Matrix3d normal_matrix = part.to_scene.linear().inverse().transpose();
        const auto place = [&](const Vec3& position) -> Vec3 {
            return (part.to_scene * position.cast<double>()).cast<float>();
        };
        const auto turn = [&](const Vec3& normal) {
            return unit_or((normal_matrix * normal.cast<double>()).cast<float>(), up());
        };
        std::string name = scene.nodes[part.node].name;
        std::replace_if(
            name.begin(), name.end(),
            [](char letter) { return obj::is_break(letter) || letter == '\\'; }, '_');
        output.add(fmt::format("o {}\n", name.empty() ? "mesh" : name));
        print_vectors("v", mesh.positions, place, output);
        print_vectors("vn", normals, turn, output);
        output.add("s 1\n");
        const bool mirrored = part.to_scene.linear().determinant() < 0;
        for (const Triangle& corners : mesh.triangles) {
            output.add("f");
            for (const std::uint32_t vertex :
                 mirrored ? Triangle{corners[0], corners[2], corners[1]} : corners) {
                output.add(normals.empty() ? fmt::format(" {}", first_position + vertex)
                                           : fmt::format(" {}//{}", first_position + vertex,
                                                         first_normal + vertex));
            }
            output.add("\n");
        }
        first_position += mesh.positions.size();
        first_normal += normals.size();
    }
    return flatten(output.finish());
}

} // namespace leafwrap
