#pragma once

#include "leafwrap/core/platform.hpp"
#include "leafwrap/formats/assimp/assimp.hpp"

/// What this program and its child process say to each other.
namespace leafwrap::assimp {

struct Request {
    /// With an empty path, the model is a GLB on stdin, and no file may be opened.
    ModelFile input;
    /// The format to export. Empty: none, and the reply holds every mesh.
    std::string extension;
};

std::vector<std::string> to_arguments(const Request& request);
/// Takes the arguments after the first. Nothing if they are not a request.
std::optional<Request> parse_request(std::span<const std::string> arguments);

/// Enough of a scene to show that a reader or a writer has lost, moved or scaled a part of it.
struct Extent {
    std::uint64_t triangles = 0;
    /// Of the placed triangles, in the scene's space.
    Box3d box;
};

struct Reply {
    Bytes file;
    Bytes mtl;
    Extent extent;
    /// Formats disagree on whether a node moves its skinned mesh.
    bool skinned = false;
    /// Vertices alone, with V up. Those of an export are in the order in which our reader of that
    /// format gives them.
    std::vector<Mesh> meshes;
};

Rope encode(const Reply& reply);

/// The child's exit status when it has put the cause of a failure on stderr's last line.
constexpr int failed_status = 3;

/// The reply of a child that has ended. Throws an input Error that says why it gave none.
Reply read_reply(const platform::ChildResult& child);

/// Runs a child, as read_reply says.
Reply ask_child(const Request& request, const Rope& input = {});

} // namespace leafwrap::assimp
