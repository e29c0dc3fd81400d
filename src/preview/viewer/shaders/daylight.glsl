// The sun, the sky's light and the haze, in linear colour.

uniform vec3 sun;
uniform vec3 eye;
uniform float hazeDistance;
uniform bool inForest;
uniform mat4 toShadow;
uniform sampler2D shadowMap;

// 1 with the sun on the horizon, 0 once it is well up.
float dusk() {
    return 1.0 - smoothstep(0.0, 0.5, sun.y);
}

vec3 sunColor() {
    return mix(vec3(1.0, 0.94, 0.82), vec3(1.0, 0.66, 0.36), dusk());
}

// Plain Lambert under a sun and a two-tone sky, as an engine's default material would have it.
vec3 daylight(vec3 normal, float sunShare) {
    vec3 ambient = mix(vec3(0.15, 0.17, 0.17), vec3(0.29, 0.38, 0.54), normal.y * 0.5 + 0.5);
    return ambient + sunColor() * 1.5 * max(dot(normal, sun), 0.0) * sunShare;
}

// The share of sunlight that reaches a point near the ground. Blur is in mipmap levels.
float sunShareAt(vec3 point, float blur) {
    vec2 clip = (toShadow * vec4(point, 1.0)).xy;
    float within = 1.0 - smoothstep(0.85, 1.0, max(abs(clip.x), abs(clip.y)));
    return 1.0 - within * texture(shadowMap, clamp(clip * 0.5 + 0.5, 0.0, 1.0), blur).r;
}

vec3 skyColor(vec3 ray) {
    vec3 horizon = mix(vec3(0.78, 0.87, 0.92), vec3(1.0, 0.76, 0.58), dusk());
    vec3 zenith = mix(vec3(0.13, 0.35, 0.82), vec3(0.14, 0.22, 0.52), dusk());
    vec3 sky = mix(zenith, horizon, exp(-4.2 * max(ray.y, 0.0)));
    float nearSun = dot(ray, sun) * 0.5 + 0.5;
    return sky + sunColor() * (0.16 * pow(nearSun, 4.0) + 0.5 * pow(nearSun, 70.0));
}

// What distant things fade to: a little darker than the sky, so that the horizon shows.
vec3 hazeColor(vec3 ray) {
    return skyColor(normalize(vec3(ray.x, 0.04, ray.z))) * vec3(0.72, 0.81, 0.76);
}

vec3 throughHaze(vec3 color, vec3 point) {
    float depth = distance(point, eye) / hazeDistance;
    return mix(color, hazeColor(normalize(point - eye)), 1.0 - exp(-1.1 * depth * depth));
}

// Linear up to a shoulder, then sRGB.
vec3 toDisplay(vec3 color) {
    vec3 over = max(color - 0.7, 0.0);
    return pow(max(color - over + 0.3 * (1.0 - exp(-over / 0.3)), 0.0), vec3(1.0 / 2.2));
}
