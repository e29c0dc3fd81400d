#pragma once

#include "leafwrap/stages/noise.hpp"
#include "leafwrap/stages/occlusion.hpp"
#include "leafwrap/stages/outline_normals.hpp"
#include "leafwrap/stages/packing.hpp"
#include "leafwrap/stages/ray_snap.hpp"
#include "leafwrap/stages/sphere_shell.hpp"
#include "leafwrap/stages/strength.hpp"
#include "leafwrap/stages/taubin.hpp"
#include "leafwrap/stages/transfer.hpp"
#include "leafwrap/stages/volume.hpp"

namespace leafwrap {

// Each enum's words stand beside it, in its order.

enum class Preset : std::uint8_t { automatic, tree, conifer, bush, grass };
inline constexpr std::array preset_words = {"auto", "tree", "conifer", "bush", "grass"};

/// `own` has no word: the path of a mesh file chooses it.
enum class ProxyKind : std::uint8_t { automatic, shell, ellipsoid, sphere, dome, volume, own };
inline constexpr std::array proxy_words = {"auto",   "shell", "ellipsoid",
                                           "sphere", "dome",  "volume"};

enum class UpAxis : std::uint8_t { automatic, x, y, z };
inline constexpr std::array up_words = {"auto", "x", "y", "z"};

enum class Backfaces : std::uint8_t { automatic, keep, duplicate };
inline constexpr std::array backface_words = {"auto", "keep", "duplicate"};

enum class Tangents : std::uint8_t { automatic, always };
inline constexpr std::array tangent_words = {"auto", "always"};

enum class Pack : std::uint8_t { none, wrapped, smooth, original };
inline constexpr std::array pack_words = {"none", "wrapped", "smooth", "original"};

/// UV and colour sets are numbered below this, as in the engines.
constexpr int most_sets = 8;

/// The settings of every stage. What is unset, the preset or the crown decides.
struct StageOptions {
    Preset preset = Preset::automatic;
    ProxyKind proxy = ProxyKind::automatic;
    UpAxis up = UpAxis::automatic;
    std::optional<float> hemisphere;
    std::optional<float> up_bias;
    std::optional<bool> ground;

    StrengthOptions strength;
    /// The colour lane that scales the strength, or empty.
    std::string mask;
    int mask_set = 0;

    SphereShellOptions shell;
    std::optional<int> segments;
    std::optional<int> rings;
    Misses misses = Misses::fill;
    TaubinOptions taubin;
    TransferOptions transfer;
    /// Of an ellipsoid, sphere or dome, in the scene's space.
    std::optional<Vec3d> centre;
    std::optional<Vec3d> axes;
    VolumeOptions volume;
    NoiseOptions noise;

    Backfaces backfaces = Backfaces::automatic;
    Tangents tangents = Tangents::automatic;

    Pack pack = Pack::none;
    int pack_uv = 2;
    /// Two colour lanes to pack into instead, or empty.
    std::string pack_into;
    PackingOptions packing;
    OutlineOptions outline;

    /// The colour lanes that take occlusion, or empty.
    std::string occlusion_lanes;
    OcclusionOptions occlusion;
    int color_set = 0;

    /// Any of "uv", "color" and "normals".
    std::vector<std::string> overwrite;

    bool may_overwrite(std::string_view what) const {
        return std::find(overwrite.begin(), overwrite.end(), what) != overwrite.end();
    }
    bool writes_normals() const { return pack != Pack::wrapped && !strength.is_none(); }
};

} // namespace leafwrap
