// Reads what leafwrap bakes. GLSL ES 3.00 or GLSL 3.30; paste it above main() in either stage.
// Unpack in the vertex shader: a packed pair cannot be interpolated across the octahedron's fold.

// The unit direction of a point of the square from -1 to 1.
vec3 leafwrapOctahedral(vec2 p) {
    vec3 n = vec3(p, 1.0 - abs(p.x) - abs(p.y));
    float fold = max(-n.z, 0.0);
    n.x += n.x >= 0.0 ? -fold : fold;
    n.y += n.y >= 0.0 ? -fold : fold;
    return normalize(n);
}

// The direction in a packed UV set.
// flipV: true for glTF data, false for FBX data. signedRange: baked with --pack-range signed.
vec3 leafwrapUnpack(vec2 uv, bool flipV, bool signedRange) {
    vec2 s = vec2(uv.x, flipV ? 1.0 - uv.y : uv.y);
    return leafwrapOctahedral(signedRange ? s : s * 2.0 - 1.0);
}

// Takes a direction from tangent space to the space of the normal and tangent that are given.
// Pass them after skinning and morphing, and the result follows the animation.
vec3 leafwrapFromTangentSpace(vec3 direction, vec3 normal, vec4 tangent) {
    vec3 n = normalize(normal);
    // A morph can turn the normal and leave the tangent behind.
    vec3 t = normalize(tangent.xyz - n * dot(n, tangent.xyz));
    return normalize(mat3(t, cross(n, t) * tangent.w, n) * direction);
}

// A vertex of an inverted-hull outline, `width` object units out. Draw the hull's back faces only.
vec3 leafwrapExtrude(vec3 position, vec3 direction, float width) {
    return position + direction * width;
}

// Gives a back face its baked normal again, after the renderer has reversed it.
// In a fragment shader, pass gl_FrontFacing.
vec3 leafwrapUnflip(vec3 normal, bool frontFacing) {
    return frontFacing ? normal : -normal;
}
