// A mesh's vertex, and the directions that the bake left in it.
#include "leafwrap.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec2 octahedralNormal;
layout(location = 3) in vec4 tangent;
layout(location = 4) in vec2 packedWrapped;
layout(location = 5) in vec2 packedOutline;
layout(location = 6) in float occlusion;
layout(location = 7) in vec3 vertexColor;

uniform mat4 viewProjection;
uniform mat4 placement;
uniform mat3 normalMatrix;
// Each: whether it is there, has V flipped, is signed, is in tangent space.
uniform bvec4 wrappedPacking;
uniform bvec4 outlinePacking;

// A packed direction in the scene's space, or the normal if there is none.
vec3 sceneDirection(vec2 pair, bvec4 packing) {
    vec3 direction = leafwrapOctahedral(octahedralNormal);
    if (packing.x) {
        vec3 unpacked = leafwrapUnpack(pair, packing.y, packing.z);
        direction = packing.w ? leafwrapFromTangentSpace(unpacked, direction, tangent) : unpacked;
    }
    return normalize(normalMatrix * direction);
}

vec3 scenePosition() {
    return (placement * vec4(position, 1.0)).xyz;
}
