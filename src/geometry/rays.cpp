#include "leafwrap/geometry/rays.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/core/limits.hpp"
#include "leafwrap/core/parallel.hpp"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <tuple>

namespace leafwrap {
namespace {

// All that differs between Embree 3 and 4.
#if RTC_VERSION_MAJOR >= 4
using Context = RTCRayQueryContext;

void trace(RTCScene scene, Context& context, RTCRay& ray) {
    rtcInitRayQueryContext(&context);
    RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    arguments.context = &context;
    rtcOccluded1(scene, &ray, &arguments);
}

void trace(RTCScene scene, Context& context, RTCRayHit& ray) {
    rtcInitRayQueryContext(&context);
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.context = &context;
    rtcIntersect1(scene, &ray, &arguments);
}
#else
using Context = RTCIntersectContext;

void trace(RTCScene scene, Context& context, RTCRay& ray) {
    rtcInitIntersectContext(&context);
    rtcOccluded1(scene, &context, &ray);
}

void trace(RTCScene scene, Context& context, RTCRayHit& ray) {
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &ray);
}
#endif

/// One ray's state. Embree hands the context back to `judge`.
struct Query : Context {
    bool fronts_only = false;
    std::optional<Hit> best;
};

void check(RTCDevice device) {
    const RTCError error = rtcGetDeviceError(device);
    if (error == RTC_ERROR_OUT_OF_MEMORY) {
        fail(Error::Kind::limit, "there is not enough memory to trace rays; use a lighter model");
    }
    if (error != RTC_ERROR_NONE) {
        fail(Error::Kind::refused, "Embree failed with error {}; check that it supports this CPU",
             static_cast<int>(error));
    }
}

/// Made on first use, since most runs trace no ray.
RTCDevice shared_device() {
    static const RTCDevice device = [] {
        RTCDevice made = rtcNewDevice(nullptr);
        check(made);
        return made;
    }();
    return device;
}

RTCRay to_embree(const Ray& ray) {
    return {.org_x = ray.origin.x(),
            .org_y = ray.origin.y(),
            .org_z = ray.origin.z(),
            .tnear = ray.start,
            .dir_x = ray.direction.x(),
            .dir_y = ray.direction.y(),
            .dir_z = ray.direction.z(),
            .tfar = ray.end,
            .mask = ~0U};
}

/// What `judge` needs of one body.
struct Target {
    const Body* body = nullptr;
    bool mirrored = false;
};

/// Keeps or rejects a hit that Embree proposes. They come in an order that depends on how threads
/// built the tree, so ties are broken here.
void judge(const RTCFilterFunctionNArguments* arguments) {
    const auto& target = *static_cast<const Target*>(arguments->geometryUserPtr);
    auto& query = *static_cast<Query*>(arguments->context);
    const RTCRay ray = rtcGetRayFromRayN(arguments->ray, arguments->N, 0);
    const RTCHit found = rtcGetHitFromHitN(arguments->hit, arguments->N, 0);
    const float facing = found.Ng_x * ray.dir_x + found.Ng_y * ray.dir_y + found.Ng_z * ray.dir_z;
    const Hit hit{.body = found.geomID,
                  .point = {found.primID, {found.u, found.v}},
                  .distance = ray.tfar,
                  .front = (facing < 0) != target.mirrored};

    const Body::Skin& skin = target.body->skins[target.body->mesh.slot(found.primID)];
    const bool culled =
        hit.front ? skin.faces == Faces::back : skin.faces == Faces::front || query.fronts_only;
    const auto rank = [](const Hit& of) {
        return std::tuple(of.distance, of.body, of.point.triangle);
    };
    if (culled || (query.best && rank(*query.best) < rank(hit)) || skin.paint.is_hole(hit.point)) {
        arguments->valid[0] = 0;
    } else {
        query.best = hit;
    }
}

void attach(RTCScene scene, Target& target, unsigned id) {
    const Mesh& mesh = target.body->mesh;
    const std::unique_ptr<RTCGeometryTy, void (*)(RTCGeometry)> geometry(
        rtcNewGeometry(shared_device(), RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
    auto* positions = static_cast<Vec3*>(
        rtcSetNewGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                sizeof(Vec3), mesh.positions.size()));
    check(shared_device());
    parallel_each(mesh.positions.size(), light_grain, [&](std::size_t vertex) {
        positions[vertex] =
            (target.body->place * mesh.positions[vertex].cast<double>()).cast<float>();
    });
    rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               mesh.triangles.data(), 0, sizeof(Triangle), mesh.triangles.size());
    rtcSetGeometryUserData(geometry.get(), &target);
    rtcSetGeometryIntersectFilterFunction(geometry.get(), judge);
    rtcSetGeometryOccludedFilterFunction(geometry.get(), judge);
    rtcCommitGeometry(geometry.get());
    rtcAttachGeometryByID(scene, geometry.get(), id);
}

} // namespace

struct RayTracer::Index {
    std::vector<Target> targets;
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene{rtcNewScene(shared_device()),
                                                          rtcReleaseScene};
};

RayTracer::RayTracer(std::vector<Body> bodies)
    : bodies_(std::move(bodies)), index_(std::make_unique<Index>()) {
    std::uint64_t triangles = 0;
    for (const Body& body : bodies_) {
        triangles += body.mesh.triangles.size();
        index_->targets.push_back({&body, body.place.linear().determinant() < 0});
    }
    limits::check(triangles, limits::triangles, "triangles to trace");

    // Robust traversal misses no triangle at the edge of a box, whatever the shape of the tree.
    rtcSetSceneFlags(index_->scene.get(), RTC_SCENE_FLAG_ROBUST);
    for (unsigned id = 0; id < bodies_.size(); ++id) {
        if (!bodies_[id].mesh.triangles.empty()) {
            attach(index_->scene.get(), index_->targets[id], id);
        }
    }
    rtcCommitScene(index_->scene.get());
    check(shared_device());
}

RayTracer::~RayTracer() = default;

bool RayTracer::is_blocked(const Ray& ray) const {
    Query query{{}, ray.fronts_only};
    RTCRay traced = to_embree(ray);
    trace(index_->scene.get(), query, traced);
    return query.best.has_value();
}

std::optional<Hit> RayTracer::first_hit(const Ray& ray) const {
    Query query{{}, ray.fronts_only};
    RTCRayHit traced{.ray = to_embree(ray), .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    trace(index_->scene.get(), query, traced);
    return query.best;
}

} // namespace leafwrap
