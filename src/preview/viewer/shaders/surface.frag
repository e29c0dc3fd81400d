#include "leafwrap.glsl"
#include "cutout.glsl"
#include "daylight.glsl"

in vec3 point;
centroid in vec3 normal;
centroid in float openness;
centroid in vec3 tint;

const int LIT = 0;
const int CLAY = 1;
const int NORMALS = 2;
const int OCCLUSION = 3;

uniform int shading;
uniform sampler2D colorMap;
uniform vec3 color;
// The colour of the part's role or level, in sRGB.
uniform vec3 label;
uniform float opacity;
uniform bool undoFlip;
uniform bool applyOcclusion;
uniform bool takesShadow;

out vec4 pixel;

void main() {
    float covered = coverage() * opacity;
    vec3 albedo = color * texture(colorMap, texcoord).rgb * tint;
    float sunShare = takesShadow ? sunShareAt(point, 1.0) : 1.0;
    if (covered <= 0.0) {
        discard;
    }

    // A stock renderer reverses a back face's normal; a shader of one's own can undo that.
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    if (undoFlip) {
        n = leafwrapUnflip(n, gl_FrontFacing);
    }

    vec3 shown;
    if (shading == LIT || shading == CLAY) {
        vec3 lit = (shading == LIT ? albedo : vec3(0.4)) * daylight(n, sunShare);
        lit *= applyOcclusion ? openness : 1.0;
        shown = toDisplay(inForest ? throughHaze(lit, point) : lit);
    } else if (shading == NORMALS) {
        shown = n * 0.5 + 0.5;
    } else if (shading == OCCLUSION) {
        shown = vec3(openness);
    } else {
        shown = label * (0.8 + 0.2 * dot(n, sun));
    }
    pixel = vec4(shown, covered);
}
