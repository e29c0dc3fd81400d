#include "leafage.hpp"

namespace leafwrap::plants {
namespace {

/// Where each corner is a vertex, a polygon of n corners is a run of n - 2 triangles over a range
/// of vertices that is its own. A twisted one can fall in two pieces: all of it then follows the
/// triangle that asks for most.
void unite_polygons(const Mesh& mesh, Buffer<Leaf>& leaves) {
    for (std::size_t first = 0, end = 0; first < leaves.size(); first = end) {
        std::uint32_t low = std::numeric_limits<std::uint32_t>::max();
        std::uint32_t high = 0;
        Leaf united = Leaf::none;
        for (; end < leaves.size(); ++end) {
            const auto [least, most] = std::minmax(
                {mesh.triangles[end][0], mesh.triangles[end][1], mesh.triangles[end][2]});
            if (end > first && least > high) {
                break;
            }
            low = std::min(low, least);
            high = std::max(high, most);
            united = united == Leaf::none || leaves[end] == Leaf::open ? leaves[end] : united;
        }
        if (high - low == end - first + 1) {
            std::fill(leaves.data() + first, leaves.data() + end, united);
        }
    }
}

Array<Leaf> mark_leaves(const Item& item, const Leafage& leafage) {
    const Dissection& cut = item.model->cut;
    const std::size_t count = item.mesh().triangles.size();
    Array<Leaf> backs = cut.backs.slice(item.first_triangle, count);
    const bool is_whole = leafage.tally.triangles == count;
    const bool has_polygons = !item.scene->format.splits_vertices;
    if (is_whole && (!has_polygons || std::equal(backs.begin() + 1, backs.end(), backs.begin()))) {
        return backs;
    }
    Buffer<Leaf> leaves(count, Leaf::none);
    for (const std::uint32_t piece : leafage.pieces) {
        for (const std::uint32_t triangle : cut.triangles_of(cut.pieces[piece])) {
            leaves[triangle - item.first_triangle] = cut.backs[triangle];
        }
    }
    if (has_polygons) {
        unite_polygons(item.mesh(), leaves);
    }
    return leaves;
}

Leafage make_leafage(const Item& item, const std::vector<const Pick*>& picks) {
    Leafage leafage{.pieces = picks.front()->pieces};
    Buffer<std::uint32_t> pieces;
    for (const Pick* pick : picks) {
        leafage.tally.add(pick->tally);
        if (picks.size() > 1) {
            pieces.insert(pieces.end(), pick->pieces.begin(), pick->pieces.end());
        }
    }
    if (!pieces.empty()) {
        leafage.pieces = std::move(pieces);
    }
    leafage.leaves = mark_leaves(item, leafage);
    return leafage;
}

} // namespace

Leafages gather_leafages(const Inventory& inventory, const std::vector<Verdict>& verdicts) {
    Leafages leafages;
    std::map<std::vector<const Pick*>, std::shared_ptr<const Leafage>> known;
    for (const Item& item : inventory.items) {
        std::vector<const Pick*> picks;
        for (std::size_t patch = item.first_patch; patch < item.end_patch; ++patch) {
            if (verdicts[patch].foliage != nullptr) {
                picks.push_back(verdicts[patch].foliage);
            }
        }
        std::shared_ptr<const Leafage>& leafage = known[picks];
        if (!leafage && !picks.empty()) {
            leafage = std::make_shared<const Leafage>(make_leafage(item, picks));
        }
        leafages.push_back(leafage);
    }
    return leafages;
}

std::vector<Heap> find_heaps(const Dissection& cut, const Array<std::uint32_t>& pieces,
                             const Box& bounds, float gap) {
    // Tiny cards reach as far as their spacing would if they were spread over the bounds.
    const float least_reach =
        gap * bounds.diagonal().norm() / std::sqrt(static_cast<float>(pieces.size()));

    const Partition touching = merge_touching(pieces.size(), [&](std::size_t at) {
        const Box box = cut.pieces[pieces[at]].box();
        return padded(box.cast<double>(), std::max(least_reach, gap * box.sizes().maxCoeff()));
    });
    if (touching.count == 1) {
        return {{bounds, pieces}};
    }
    const Groups members(touching.sets, touching.count);
    std::vector<Heap> heaps(touching.count);
    for (std::size_t heap = 0; heap < heaps.size(); ++heap) {
        Buffer<std::uint32_t> own;
        for (const std::uint32_t at : members[heap]) {
            own.push_back(pieces[at]);
            heaps[heap].box.extend(cut.pieces[pieces[at]].box());
        }
        heaps[heap].pieces = std::move(own);
    }
    return heaps;
}

} // namespace leafwrap::plants
