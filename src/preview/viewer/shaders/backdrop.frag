// The sky and the endless ground.
#include "daylight.glsl"

in vec3 towards;

uniform mat4 viewProjection;
uniform vec3 groundCentre;
uniform float groundScale;
// Swing, frequency and half-width: see scatter.js.
uniform vec3 trail;

out vec4 pixel;

float hash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 32768) * uvec2(1597334677u, 3812015801u);
    return float(((bits.x ^ bits.y) * 1597334677u) >> 8) / 16777216.0;
}

float valueNoise(vec2 p) {
    vec2 cell = floor(p);
    vec2 t = smoothstep(0.0, 1.0, p - cell);
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), t.x),
               mix(hash(cell + vec2(0, 1)), hash(cell + vec2(1, 1)), t.x), t.y);
}

float fractalNoise(vec2 p) {
    const mat2 octave = mat2(1.9, 1.3, -1.3, 1.9);
    return 0.58 * valueNoise(p) + 0.28 * valueNoise(octave * p) +
           0.14 * valueNoise(octave * octave * p);
}

vec3 sky(vec3 ray) {
    float cloud = smoothstep(0.5, 0.85, fractalNoise(ray.xz / (abs(ray.y) + 0.16) * 1.6 + 3.0));
    vec3 color = mix(skyColor(ray), 0.62 + 0.5 * sunColor(), 0.7 * cloud * smoothstep(0.02, 0.2, ray.y));
    color += 4.0 * sunColor() * smoothstep(0.9993, 0.9998, dot(ray, sun));

    // Two ranges of hills, the nearer one as dark as the haze so that the ground runs into it.
    vec2 bearing = ray.xz / max(length(ray.xz), 1e-4);
    float farRidge = 0.075 * fractalNoise(bearing * 3.0 + 11.0) - 0.008;
    float nearRidge = 0.036 * fractalNoise(bearing * 4.0 + 40.0) - 0.006;
    color = mix(color, hazeColor(ray), 0.5 * (1.0 - smoothstep(0.0, 0.0015, ray.y - farRidge)));
    return mix(color, hazeColor(ray), 1.0 - smoothstep(0.0, 0.0015, ray.y - max(nearRidge, 0.0)));
}

vec3 ground(vec3 point, float sunShare) {
    vec2 p = (point.xz - groundCentre.xz) / groundScale;
    float patches = fractalNoise(p * 1.7);
    float closeness = exp(-0.35 * distance(point, eye) / groundScale);
    float grain = (fractalNoise(p * 34.0) - 0.5) * closeness;
    vec3 albedo;
    if (inForest) {
        albedo = mix(vec3(0.09, 0.17, 0.04), vec3(0.22, 0.28, 0.07), patches);
        float across = abs(point.x - trail.x * sin(point.z * trail.y)) / trail.z;
        float bare = 1.0 - smoothstep(0.7, 1.1, across + 0.9 * (patches - 0.5) + grain);
        albedo = mix(albedo, vec3(0.4, 0.31, 0.18), bare);
    } else {
        // Paler than any leaf, so that the plant stands out.
        albedo = mix(vec3(0.29, 0.37, 0.16), vec3(0.42, 0.45, 0.22), patches);
        albedo *= 1.0 - 0.3 * exp(-9.0 * dot(p, p));
    }
    return throughHaze(albedo * (1.0 + 0.5 * grain) * daylight(vec3(0, 1, 0), sunShare), point);
}

void main() {
    vec3 ray = normalize(towards);
    float height = eye.y - groundCentre.y;
    vec3 point = eye + ray * height / max(-ray.y, 1e-4);
    float sunShare = mix(sunShareAt(point, 1.0), sunShareAt(point, 2.5), 0.5);

    // From below, the ground is left out so that a crown's underside can be seen.
    bool hitsGround = height > 0.0 && ray.y < 0.0;
    vec4 clip = viewProjection * vec4(point, 1.0);
    gl_FragDepth = hitsGround ? min(0.5 + 0.5 * clip.z / clip.w, 1.0) : 1.0;
    vec3 color = hitsGround ? ground(point, sunShare) : sky(ray);
    // A trace of noise hides the bands in the sky.
    pixel = vec4(toDisplay(color) + (hash(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}
