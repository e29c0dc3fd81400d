// A surface in one colour: a shadow or an outline.
#include "cutout.glsl"

uniform vec4 ink;

out vec4 pixel;

void main() {
    if (coverage() < 0.5) {
        discard;
    }
    pixel = ink;
}
