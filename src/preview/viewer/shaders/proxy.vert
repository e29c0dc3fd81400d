layout(location = 0) in vec3 position;

uniform mat4 viewProjection;
uniform vec4 ink;

out vec4 inkColor;

void main() {
    inkColor = ink;
    gl_PointSize = 4.0;
    gl_Position = viewProjection * vec4(position, 1.0);
}
