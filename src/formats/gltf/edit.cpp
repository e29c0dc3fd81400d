#include "edit.hpp"

#include "sides.hpp"

#include "leafwrap/core/limits.hpp"

namespace leafwrap::gltf {
namespace {

class Editor {
public:
    Editor(Draft& draft, const Reading& reading) : draft_(draft), reading_(reading) {
        for (const auto& entry : reading.record.primitives) {
            if (entry.first.first < list(draft.json, "meshes").size()) {
                shared_plan(entry.first.first);
            }
        }
    }

    void edit_shared(const MeshEdit& edit) {
        run(edit, shared_plan(reading_.groups[edit.mesh].mesh));
    }

    /// Gives a node a mesh of its own. Its other parts are as every other node has them, so this
    /// follows all shared edits.
    void edit_copy(std::size_t node, const std::vector<const MeshEdit*>& edits) {
        const std::size_t mesh = reading_.groups[edits.front()->mesh].mesh;
        MeshPlan plan = shared_plan(mesh);
        const MeshPlan original = read_plan(mesh);
        for (const MeshEdit* edit : edits) {
            for (const Slot& slot : reading_.groups[edit->mesh].slots) {
                plan[slot.primitive] = original[slot.primitive];
            }
            run(*edit, plan);
        }
        copies_.push_back({node, mesh, std::move(plan)});
    }

    /// Puts the plans in the document. A mesh that no node would draw goes to its first copy.
    Record finish() {
        std::vector<std::size_t> users(list(draft_.json, "meshes").size());
        for (const Json& node : list(draft_.json, "nodes")) {
            if (const auto mesh = optional_index(node, "mesh", users.size())) {
                ++users[*mesh];
            }
        }
        for (const Copy& copy : copies_) {
            --users[copy.mesh];
        }
        for (Copy& copy : copies_) {
            std::size_t mesh = copy.mesh;
            if (std::exchange(users[mesh], 1) > 0) {
                Json& meshes = draft_.json["meshes"];
                mesh = meshes.size();
                meshes.push_back(Json(meshes[copy.mesh]));
                draft_.json["nodes"][copy.node]["mesh"] = mesh;
            }
            plans_[mesh] = std::move(copy.plan);
        }
        Record record{.first_accessor = reading_.record.first_accessor,
                      .first_view = reading_.record.first_view};
        PrimitiveSet single_sided;
        for (auto& [mesh, plan] : plans_) {
            Json::array_t primitives;
            for (std::vector<Drawn>& replacements : plan) {
                for (Drawn& drawn : replacements) {
                    if (drawn.single_sided) {
                        single_sided.emplace(mesh, primitives.size());
                    }
                    if (!drawn.record.empty()) {
                        record.primitives[{mesh, primitives.size()}] = std::move(drawn.record);
                    }
                    primitives.push_back(std::move(drawn.json));
                }
            }
            draft_.json["meshes"][mesh]["primitives"] = std::move(primitives);
        }
        record.materials = make_single_sided(draft_.json, single_sided);
        return record;
    }

private:
    struct Copy {
        std::size_t node = 0;
        std::size_t mesh = 0;
        MeshPlan plan;
    };

    MeshPlan read_plan(std::size_t mesh) const {
        MeshPlan plan;
        for (const Json& primitive : list(list(draft_.json, "meshes")[mesh], "primitives")) {
            Drawn drawn{.json = primitive};
            const auto found = reading_.record.primitives.find({mesh, plan.size()});
            if (found != reading_.record.primitives.end()) {
                drawn.record = found->second;
            }
            plan.emplace_back().push_back(std::move(drawn));
        }
        return plan;
    }

    MeshPlan& shared_plan(std::size_t mesh) {
        const auto found = plans_.find(mesh);
        return found != plans_.end() ? found->second : plans_[mesh] = read_plan(mesh);
    }

    void run(const MeshEdit& edit, MeshPlan& plan) {
        const Job job{reading_.groups[edit.mesh], reading_.scene.meshes[edit.mesh], edit,
                      make_twins(edit)};
        edit_vertices(draft_, job, plan);
        edit_faces(draft_, job, plan);
    }

    Draft& draft_;
    const Reading& reading_;
    std::map<std::size_t, MeshPlan> plans_;
    std::vector<Copy> copies_;
};

} // namespace

Record apply_edits(Draft& draft, const Reading& reading, const Edits& edits) {
    draft.recall(reading.record);
    restore_materials(draft.json, reading.record.materials);
    Editor editor(draft, reading);
    std::map<std::size_t, std::vector<const MeshEdit*>> copies_by_node;
    for (const MeshEdit& edit : edits.meshes) {
        if (edit.copy_for_part) {
            copies_by_node[reading.scene.parts[*edit.copy_for_part].node].push_back(&edit);
        } else {
            editor.edit_shared(edit);
        }
    }
    limits::check(copies_by_node.size(), limits::copies, "copies of instanced meshes");
    for (const auto& [node, own] : copies_by_node) {
        editor.edit_copy(node, own);
    }
    return editor.finish();
}

} // namespace leafwrap::gltf
