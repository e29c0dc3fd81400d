#include "leafwrap/pipeline/option_table.hpp"

#include "leafwrap/core/digest.hpp"
#include "option_kinds.hpp"

#include <algorithm>

#define AT(field) (+[](Options & options) -> auto& { return options.field; })

namespace leafwrap {
namespace {

using namespace option_kinds;

enum Scope : std::uint8_t { wrap_only, both_verbs, not_stamped };

struct Table {
    std::vector<OptionSpec> specs;
    std::string group;

    void add(std::string name, OptionSpec spec, std::string help, Scope scope = wrap_only) {
        spec.name = std::move(name);
        spec.group = group;
        spec.help = std::move(help);
        spec.for_outline = scope != wrap_only;
        spec.shapes_result = scope != not_stamped;
        specs.push_back(std::move(spec));
    }
};

/// A field's name, or else the path of a mesh.
OptionSpec proxy_option() {
    OptionSpec spec = choice(AT(stages.proxy), proxy_words);
    spec.kind = OptionSpec::Kind::path;
    spec.range += "|FILE";
    spec.set = [words = spec.choices, set = spec.set](Options& options, std::string_view text) {
        options.proxy_file.clear();
        if (text.empty() || std::find(words.begin(), words.end(), text) != words.end()) {
            set(options, text);
        } else {
            options.stages.proxy = ProxyKind::own;
            options.proxy_file = text;
        }
    };
    spec.get = [get = spec.get](const Options& options) {
        return options.stages.proxy == ProxyKind::own ? options.proxy_file : get(options);
    };
    return spec;
}

void add_look(Table& table) {
    table.group = "Look";
    table.add("preset", choice(AT(stages.preset), preset_words),
              "The kind of plant; auto goes by its shape");
    table.add("proxy", proxy_option(),
              "The volume whose normals the leaves take; a FILE is your own mesh");
    table.add("strength", number(AT(stages.strength.strength), 0, 1),
              "How far each normal turns toward the volume's");
    table.add("max-angle", number(AT(stages.strength.max_angle), 0, 180),
              "The most that a normal turns, in degrees");
    table.add("mask", word(AT(stages.mask), {"r", "g", "b", "a"}),
              "A vertex-colour channel that scales the strength");
    table.add("mask-set", number(AT(stages.mask_set), 0, most_sets - 1),
              "The colour set of --mask");
    table.add("up-bias", number(AT(stages.up_bias), 0, 1), "Leans normals up; 1 is straight up");
    table.add("hemisphere", number(AT(stages.hemisphere), 0, 1),
              "Rounds the proxy toward a sphere and leans it up");
    table.add("ground", toggle(AT(stages.ground)), "Lets no normal point below the horizon");
    table.add("noise", number(AT(stages.noise.amount), 0, 1),
              "The height of lumps on the crown, as a share of its diagonal");
    table.add("noise-frequency", number(AT(stages.noise.frequency), 0.1, 100),
              "Lumps across that diagonal");
    table.add("noise-seed", number(AT(stages.noise.seed), 0, 2147483647), "Picks other lumps");
}

void add_parts(Table& table) {
    table.group = "Parts";
    table.add("foliage", globs(AT(survey.foliage)),
              "Wrap only the nodes, meshes or materials with these names");
    table.add("exclude", globs(AT(survey.exclude)),
              "Leave the nodes, meshes or materials with these names alone", both_verbs);
    table.add("billboards", toggle(AT(survey.billboards)), "Wrap billboards and impostors too");
    table.add("up", choice(AT(stages.up), up_words),
              "The scene's up axis, for a file that does not say, such as a Z-up OBJ");
    table.add("backfaces", choice(AT(stages.backfaces), backface_words),
              "Gives cards reverse-wound twins; auto does where the file says doubleSided");
    table.add("tangents", choice(AT(stages.tangents), tangent_words),
              "auto rebuilds those present, and adds them for a normal map or packing", both_verbs);
}

void add_channels(Table& table) {
    table.group = "Channels";
    table.add("pack", choice(AT(stages.pack), pack_words),
              "A direction to store in a UV set; with wrapped, the shading normals stay");
    table.add("pack-uv", number(AT(stages.pack_uv), 0, most_sets - 1),
              "The UV set for it, counted from 0", both_verbs);
    table.add("pack-into", word(AT(stages.pack_into), {"rg", "rb", "ra", "gb", "ga", "ba"}),
              "Two vertex-colour channels to use instead of a UV set", both_verbs);
    table.add("pack-space", choice(AT(stages.packing.space), std::array{"tangent", "object"}),
              "The space of the stored direction; tangent space follows skinning", both_verbs);
    table.add("pack-range", choice(AT(stages.packing.range), std::array{"unit", "signed"}),
              "Stores it from 0 to 1, or from -1 to 1", both_verbs);
    table.add("weld-distance", number(AT(stages.outline.weld_distance), 0, 0.01),
              "Smoothed normals join positions this close, as a share of the mesh's diagonal",
              both_verbs);
    table.add("occlusion", word(AT(stages.occlusion_lanes), {"rgb", "r", "g", "b", "a"}),
              "The vertex-colour channels that take sky occlusion");
    table.add("occlusion-strength", number(AT(stages.occlusion.strength), 0, 1),
              "How dark the most hidden leaves get");
    table.add("occlusion-rays", number(AT(stages.occlusion.rays), 4, 4096), "Rays for each sample");
    table.add("sun", direction(AT(stages.occlusion.sun)),
              "The direction to a sun: occlusion becomes its soft shadow");
    table.add("sun-spread", number(AT(stages.occlusion.sun_spread), 0, 90),
              "The softness of that shadow, in degrees");
    table.add("color-set", number(AT(stages.color_set), 0, most_sets - 1),
              "The colour set for --occlusion and --pack-into", both_verbs);
    table.add("overwrite", some_of(AT(stages.overwrite), {"uv", "color", "normals"}),
              "Replace a channel that holds other data, or custom normals in place", not_stamped);
}

void add_stages(Table& table) {
    table.group = "Stages (lengths are shares of the crown's diagonal)";
    table.add("shell-scale", number(AT(stages.shell.scale), 1, 10),
              "Enlarges the sphere around each triangle");
    table.add("shell-point-radius", number(AT(stages.shell.point_radius), 0.001, 0.5),
              "The sphere around a card with no area");
    table.add("shell-merge-above", number(AT(stages.shell.merge_above), 0, 1e6),
              "Merges the spheres of a crown with more triangles than this");
    table.add("shell-merge-cell", number(AT(stages.shell.merge_cell), 0.004, 0.2),
              "The size of the cells in which they merge");
    table.add("segments", number(AT(stages.segments), 3, 512),
              "The proxy's rays around the crown; auto is 96, and fewer for few cards");
    table.add("rings", number(AT(stages.rings), 2, 256),
              "Its bands from top to bottom; auto is half the segments");
    table.add("misses", choice(AT(stages.misses), std::array{"fill", "keep"}),
              "A ray that meets no leaf is filled from its neighbours, or keeps its place");
    table.add("taubin-rounds", number(AT(stages.taubin.rounds), 0, 1000), "Rounds of smoothing");
    table.add("taubin-lambda", number(AT(stages.taubin.lambda), 0, 1),
              "The shrinking step of each round");
    table.add("taubin-mu", number(AT(stages.taubin.mu), -2, 0), "The inflating step of each round");
    table.add("transfer",
              choice(AT(stages.transfer.mode), std::array{"smooth", "triangle", "vertex"}),
              "A leaf takes a mean of the proxy's normals, the closest point's, or a vertex's");
    table.add("transfer-falloff", number(AT(stages.transfer.falloff), 1, 4),
              "The power of distance by which smooth weights that mean");
    table.add("transfer-softness", number(AT(stages.transfer.softness), 0.008, 0.2),
              "The finest detail that smooth follows");
    table.add("transfer-detail", number(AT(stages.transfer.detail), 0, 50),
              "How strongly smooth follows it near the proxy's surface");
    table.add("transfer-band", number(AT(stages.transfer.band), 0.0001, 0.02),
              "The depth to which smooth blends in the closest point's normal");
    table.add("center", vector(AT(stages.centre)),
              "The centre of an ellipsoid, sphere or dome, in the scene's space");
    table.add("axes", vector(AT(stages.axes)),
              "The half-axes of an ellipsoid or dome, in the scene's space");
    table.add("volume-blur", number(AT(stages.volume.blur), 0.015, 0.5),
              "The narrowest blur of the volume's leaf density");
    table.add("volume-blurs", number(AT(stages.volume.blurs), 1, 6),
              "How many blurs it sums, each twice as wide");
}

void add_files(Table& table) {
    table.group = "Files";
    table.add("format", text(AT(files.format), "FORMAT"),
              "Converts to this extension or Assimp exporter", not_stamped);
    table.add("writer", choice(AT(files.writer), std::array{"auto", "assimp"}),
              "auto patches the file; assimp rewrites it, and drops what Assimp does not know",
              not_stamped);
    table.add("verify", toggle(AT(files.verify)),
              "Reads the result again through Assimp and compares its normals", not_stamped);
    table.add("layout", path(AT(files.layout)), "A TOML file that describes a raw vertex buffer",
              not_stamped);
    table.add("export-proxy", path(AT(files.export_proxy)),
              "Also writes the final proxy, as GLB or OBJ", not_stamped);
    table.specs.back().for_outline = false;
}

} // namespace

std::span<const OptionSpec> option_table() {
    static const std::vector<OptionSpec> specs = [] {
        Table table;
        for (const auto add : {add_look, add_parts, add_channels, add_stages, add_files}) {
            add(table);
        }
        return std::move(table.specs);
    }();
    return specs;
}

void validate(const Options& options) {
    const StageOptions& stages = options.stages;
    validate(stages.taubin);
    constexpr double shortest_axis = 1e-9;
    if (stages.axes && stages.axes->minCoeff() < shortest_axis) {
        fail(Error::Kind::usage, "--axes must all be above 0");
    }
    if (!stages.pack_into.empty() && stages.packing.range != PackingOptions::Range::unit) {
        fail(Error::Kind::usage, "colours cannot be negative; drop --pack-range or --pack-into");
    }
    if (stages.pack != Pack::none &&
        stages.pack_into.find_first_of(stages.occlusion_lanes) != std::string::npos) {
        fail(Error::Kind::usage, "--pack-into and --occlusion share a channel; choose another");
    }
    if (stages.occlusion.sun && stages.occlusion_lanes.empty()) {
        fail(Error::Kind::usage, "--sun needs a channel for its shadow; add --occlusion rgb");
    }
}

std::string settings_digest(const Options& options, Operation operation) {
    // An own proxy counts by its content, which the reference digest covers.
    Options portable = options;
    portable.proxy_file = "own";
    std::vector<std::string> settings;
    for (const OptionSpec& spec : option_table()) {
        if (spec.shapes_result && (operation == Operation::wrap || spec.for_outline) &&
            spec.get(portable) != spec.get(Options{})) {
            settings.push_back(spec.name + '=' + spec.get(portable));
        }
    }
    std::sort(settings.begin(), settings.end());
    Digest digest;
    for (const std::string& setting : settings) {
        digest.add(setting);
    }
    return digest.hex();
}

} // namespace leafwrap
