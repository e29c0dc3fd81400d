// Reads what leafwrap bakes, in a Godot 4 spatial shader.
// Unpack in vertex(): a packed pair cannot be interpolated across the octahedron's fold.

// The direction in a packed UV set. Set 2 is CUSTOM0.xy.
// signed_range: baked with --pack-range signed.
vec3 leafwrap_unpack(vec2 uv, bool signed_range) {
	vec2 s = vec2(uv.x, 1.0 - uv.y);
	vec2 p = signed_range ? s : s * 2.0 - vec2(1.0);
	vec3 n = vec3(p, 1.0 - abs(p.x) - abs(p.y));
	float fold = max(-n.z, 0.0);
	n.x += n.x >= 0.0 ? -fold : fold;
	n.y += n.y >= 0.0 ? -fold : fold;
	return normalize(n);
}

// Takes a direction from tangent space to model space. Pass NORMAL, TANGENT and BINORMAL.
vec3 leafwrap_from_tangent_space(vec3 direction, vec3 normal, vec3 tangent, vec3 binormal) {
	return normalize(mat3(tangent, binormal, normal) * direction);
}

// A vertex of an inverted-hull outline, `width` model units out. Draw it with cull_front.
vec3 leafwrap_extrude(vec3 position, vec3 direction, float width) {
	return position + direction * width;
}

// Gives a back face its baked normal again. In fragment(), pass NORMAL and FRONT_FACING.
vec3 leafwrap_unflip(vec3 normal, bool front_facing) {
	return front_facing ? normal : -normal;
}
