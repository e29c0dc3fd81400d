// A line along the normal of each of a share of the vertices, in the normal's colour.
#include "vertex.glsl"

uniform float lineLength;
uniform float share;
uniform int seed;

out vec4 inkColor;

void main() {
    vec3 normal = sceneDirection(packedWrapped, wrappedPacking);
    float along = float(gl_VertexID);
    // Multiples of the golden ratio pick evenly, and never in step with a card's four corners.
    float rank = float((uint(gl_InstanceID + 7919 * seed) * 2654435769u) >> 8) / 16777216.0;
    inkColor = vec4((normal * 0.5 + 0.5) * mix(0.55, 1.0, along), 1.0);
    vec3 point = leafwrapExtrude(scenePosition(), normal, lineLength * along);
    gl_Position = rank < share ? viewProjection * vec4(point, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
