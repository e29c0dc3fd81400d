// Reads what leafwrap bakes, in Unity's built-in pipeline, URP and HDRP.
// Unpack in the vertex stage: a packed pair cannot be interpolated across the octahedron's fold.
#ifndef LEAFWRAP_INCLUDED
#define LEAFWRAP_INCLUDED

// The direction in a packed UV set. signedRange: baked with --pack-range signed.
float3 LeafwrapUnpack(float2 uv, bool signedRange) {
    float2 p = signedRange ? uv : uv * 2.0 - 1.0;
    float3 n = float3(p, 1.0 - abs(p.x) - abs(p.y));
    float fold = max(-n.z, 0.0);
    n.x += n.x >= 0.0 ? -fold : fold;
    n.y += n.y >= 0.0 ? -fold : fold;
    return normalize(n);
}

// Takes a direction from tangent space to object space, given the vertex's NORMAL and TANGENT.
float3 LeafwrapFromTangentSpace(float3 direction, float3 normal, float4 tangent) {
    float3 n = normalize(normal);
    // A blend shape can turn the normal and leave the tangent behind.
    float3 t = normalize(tangent.xyz - n * dot(n, tangent.xyz));
    return normalize(t * direction.x + cross(n, t) * (tangent.w * direction.y) + n * direction.z);
}

// For --pack-space object. Unity mirrors X as it imports a mesh, but not inside a UV set.
float3 LeafwrapFromFileSpace(float3 direction) {
    return float3(-direction.x, direction.y, direction.z);
}

// A vertex of an inverted-hull outline, `width` object units out. Draw the pass with Cull Front.
float3 LeafwrapExtrude(float3 position, float3 direction, float width) {
    return position + direction * width;
}

// Gives a back face its baked normal again, in a shader that has reversed it.
float3 LeafwrapUnflip(float3 normal, bool frontFacing) {
    return frontFacing ? normal : -normal;
}

// Shader Graph's Custom Function "LeafwrapDirection": the default packing, in tangent space.
void LeafwrapDirection_float(float2 uv, out float3 direction) {
    direction = LeafwrapUnpack(uv, false);
}

#endif
