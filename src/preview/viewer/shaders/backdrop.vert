// One triangle over the whole picture.

uniform mat3 screenToRay;

out vec3 towards;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    towards = screenToRay * vec3(corner, 1.0);
    gl_Position = vec4(corner, 0.0, 1.0);
}
