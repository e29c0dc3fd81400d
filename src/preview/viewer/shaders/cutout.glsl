// Which pixels of a card are drawn: its alpha test, and its instance's share of a dissolve.

in vec2 texcoord;
flat in vec2 dissolve;

uniform sampler2D alphaMap;
uniform float cutoff;

// The share of this pixel that is covered.
float coverage() {
    float alpha = texture(alphaMap, texcoord).r;
    float covered = clamp((alpha - cutoff) / max(fwidth(alpha), 1e-4) + 0.5, 0.0, 1.0);
    // Interleaved gradient noise (Jimenez, 2014).
    float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    return dither >= dissolve.x && dither < dissolve.y ? covered : 0.0;
}
