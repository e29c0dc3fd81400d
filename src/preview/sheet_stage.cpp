#include "sheet_stage.hpp"

#include "appearance.hpp"

#include <algorithm>

namespace leafwrap::sheet {
namespace {

constexpr float camera_pitch = radians(12);
/// The share of the picture that the exhibit fills. It sits low, under the panel's caption.
constexpr double filled_share = 0.84;
constexpr double drop = 0.05;
/// In the camera's space: about five pixels of a large panel.
constexpr double outline_width = 0.018;
/// In the camera's space. Faces closer than this are back to back: far above rounding, and far
/// below a pixel.
constexpr float same_depth = 1e-4F;
/// In the camera's space.
constexpr float shadow_reach = 2;
/// The part of the light on the ground that comes from the sky, and is lost near the foot.
constexpr float sky_share = 0.25F;
/// How far below zero a model may reach, as a share of its height, for that to count as roots.
constexpr double root_depth = 0.2;

Body make_body(const Subject& subject, const Exhibit::Piece& piece, bool baked,
               const Camera& camera, Painter& painter) {
    const Scene& scene = scene_of(subject, piece, baked);
    const Part& part = scene.parts[piece.part];
    Body body{.mesh = scene.meshes[part.mesh], .place = camera.from_scene * part.to_scene};
    for (const std::size_t index : part.materials) {
        const Material& material = scene.materials[index];
        const bool culls = scene.format.states_sidedness && !material.double_sided;
        body.skins.push_back({painter.paint(subject.files[piece.file].before, body.mesh, material),
                              culls ? Faces::front : Faces::both});
    }
    return body;
}

/// An inverted hull: the body grown along `directions`, of which only the far side is drawn.
Body make_hull(Body body, const Array<Vec3>& directions) {
    Buffer<Vec3> positions(directions.size());
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        const double stretch = (body.place.linear() * directions[vertex].cast<double>()).norm();
        positions[vertex] = body.mesh.positions[vertex] +
                            static_cast<float>(outline_width / stretch) * directions[vertex];
    }
    body.mesh.positions = std::move(positions);
    for (Body::Skin& skin : body.skins) {
        skin.faces = Faces::back;
    }
    return body;
}

} // namespace

Camera frame(const Subject& subject, const Exhibit& exhibit, float yaw) {
    const Eigen::Matrix3f turn(Eigen::AngleAxisf(camera_pitch, Vec3::UnitX()) *
                               Eigen::AngleAxisf(-radians(yaw), up()));
    const Transform turned(Transform(turn.cast<double>()) *
                           Eigen::Translation3d(-exhibit.bounds.center()));
    Box3d seen;
    for (const Exhibit::Level& level : exhibit.levels) {
        for (const Exhibit::Piece& piece : level.pieces) {
            const Scene& scene = scene_of(subject, piece, false);
            const Transform place = turned * scene.parts[piece.part].to_scene;
            for (const Vec3& position : scene.meshes[scene.parts[piece.part].mesh].positions) {
                seen.extend(place * position.cast<double>());
            }
        }
    }
    // Depth counts a little, so that a line seen end on is not enlarged without bound.
    const double size = seen.sizes().cwiseProduct(Vec3d(1, 1, 0.1)).maxCoeff();
    const double scale = std::isnormal(size) ? 2 * filled_share / size : 1;
    Camera camera{.turn = turn, .eye_z = static_cast<float>(scale * seen.sizes().z() + 1)};
    // What is wide and low rests nearer the bottom than the middle.
    const double spare = filled_share - scale * seen.sizes().y() / 2;
    camera.from_scene.translate(Vec3d(0, -drop - spare / 2, 0))
        .scale(scale)
        .translate(-seen.center());
    camera.from_scene = camera.from_scene * turned;
    Vec3d foot = exhibit.bounds.center();
    const double depth = -exhibit.bounds.min().y();
    foot.y() = depth > 0 && depth < root_depth * exhibit.bounds.sizes().y() ? 0 : -depth;
    camera.foot = (camera.from_scene * foot).cast<float>();
    camera.footprint = static_cast<float>(std::max(0.4 * scale * seen.sizes().x(), 0.1));
    return camera;
}

Stage::Actor Stage::cast(const Subject& subject, const Exhibit::Piece& piece, bool baked) {
    const Scene& scene = scene_of(subject, piece, baked);
    const Part& part = scene.parts[piece.part];
    const Mesh& mesh = scene.meshes[part.mesh];
    Actor actor{.label = &label_of(subject, piece),
                .states_sidedness = scene.format.states_sidedness,
                .normals_to_scene =
                    part.to_scene.linear().inverse().transpose().normalized().cast<float>(),
                .normals = shading_normals(mesh)};
    actor.tints = tints(subject, piece, baked);
    if (!baked) {
        return actor;
    }
    actor.occlusion = occlusion_colors(subject, *actor.label, mesh);
    for (const PackedChannel& packed : subject.packed) {
        const Array<Vec3> directions = unpack_directions(*actor.label, mesh, scene.format, packed);
        if (packed.content == "wrapped" && !directions.empty()) {
            actor.normals = directions;
        } else if (actor.packed.empty()) {
            actor.packed = directions;
        }
    }
    return actor;
}

Stage::Stage(const Subject& subject, const Exhibit::Level& level, bool baked, const Camera& camera)
    : camera_(camera), occlusion_channel_(subject.occlusion ? subject.occlusion->channel : 0) {
    const PackedChannel* outline = find_packed(subject, "outline");
    Painter painter;
    std::vector<Body> bodies;
    std::vector<Body> hulls;
    for (const Exhibit::Piece& piece : level.pieces) {
        const Actor& actor = actors_.emplace_back(cast(subject, piece, baked));
        const Body& body = bodies.emplace_back(make_body(subject, piece, baked, camera, painter));
        if (outline != nullptr && actor.label->role != "excluded") {
            const Format& format = scene_of(subject, piece, baked).format;
            hulls.push_back(
                make_hull(body, baked ? unpack_directions(*actor.label, body.mesh, format, *outline)
                                      : actor.normals));
        }
    }
    // A mesh that has no packed channel gets no hull.
    std::ranges::copy_if(hulls, std::back_inserter(bodies),
                         [](const Body& hull) { return !hull.mesh.positions.empty(); });
    tracer_ = std::make_unique<RayTracer>(std::move(bodies));
}

std::optional<Sample> Stage::sample(const Vec2& place) const {
    Ray ray{Vec3(place.x(), place.y(), camera_.eye_z), -Vec3::UnitZ()};
    const std::optional<Hit> hit = tracer_->first_hit(ray);
    if (!hit) {
        return std::nullopt;
    }
    if (hit->body >= actors_.size()) {
        return Sample{.ink = true};
    }
    if (hit->front || actors_[hit->body].states_sidedness) {
        return shade(*hit);
    }
    // Of two faces back to back, the one that looks at us is the one meant to be seen.
    ray.start = hit->distance;
    ray.end = hit->distance + same_depth;
    ray.fronts_only = true;
    return shade(tracer_->first_hit(ray).value_or(*hit));
}

float Stage::ground_shadow(const Vec2& place, const Vec3& sun) const {
    const Vec3 upward = camera_.turn * up();
    const Vec2 offset = place - camera_.foot.head<2>();
    const Vec3 from_foot(offset.x(), offset.y(), -offset.dot(upward.head<2>()) / upward.z());
    const float nearness = 1 - from_foot.squaredNorm() / (shadow_reach * shadow_reach);
    const bool shaded = nearness > 0 && tracer_->is_blocked({camera_.foot + from_foot, sun});
    const float closeness = std::exp(-(from_foot / camera_.footprint).squaredNorm());
    return std::lerp(shaded ? nearness * nearness : 0, closeness, sky_share);
}

Sample Stage::shade(const Hit& hit) const {
    const Actor& actor = actors_[hit.body];
    const Body& body = tracer_->bodies()[hit.body];
    const Paint& paint = body.skins[body.mesh.slot(hit.point.triangle)].paint;
    const auto value_of = [&](const auto& values) {
        return interpolate(values, body.mesh.triangles[hit.point.triangle], hit.point.weights);
    };
    const bool foliage = is_foliage(*actor.label, hit.point.triangle);

    Sample sample{.color = paint.color(hit.point),
                  .normal = unit_or(actor.normals_to_scene * value_of(actor.normals), up()),
                  .unstated_back = !hit.front && !actor.states_sidedness};
    if (!actor.tints.empty()) {
        sample.color.array() *= value_of(actor.tints).head<3>().array();
    }
    if (!paint.color_image()) {
        sample.color = plain_color(sample.color, *actor.label, foliage);
    }
    if (!hit.front && actor.states_sidedness) {
        sample.normal = -sample.normal;
    }
    sample.packed = actor.packed.empty()
                        ? sample.normal
                        : unit_or(actor.normals_to_scene * value_of(actor.packed), up());
    if (foliage && !actor.occlusion.empty()) {
        sample.occlusion = value_of(actor.occlusion)[occlusion_channel_];
    }
    return sample;
}

} // namespace leafwrap::sheet
