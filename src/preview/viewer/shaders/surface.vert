#include "vertex.glsl"

// x, z, turn, scale.
layout(location = 8) in vec4 instance;
// The dissolve's two bounds, and a tint.
layout(location = 9) in vec3 instanceLook;

uniform vec3 foot;
uniform float outlineWidth;
uniform bool hasOcclusion;
uniform bool hasTints;

out vec3 point;
centroid out vec3 normal;
out vec2 texcoord;
centroid out float openness;
centroid out vec3 tint;
flat out vec2 dissolve;

void main() {
    float c = cos(instance.z);
    float s = sin(instance.z);
    mat3 turn = mat3(c, 0.0, -s, 0.0, 1.0, 0.0, s, 0.0, c);
    point = turn * (scenePosition() - foot) * instance.w + vec3(instance.x, 0.0, instance.y);
    if (outlineWidth > 0.0) {
        point = leafwrapExtrude(point, sceneDirection(packedOutline, outlinePacking), outlineWidth);
    }
    normal = turn * sceneDirection(packedWrapped, wrappedPacking);
    texcoord = uv;
    openness = hasOcclusion ? occlusion : 1.0;
    tint = (hasTints ? vertexColor : vec3(1.0)) * instanceLook.z;
    dissolve = instanceLook.xy;
    gl_Position = viewProjection * vec4(point, 1.0);
}
