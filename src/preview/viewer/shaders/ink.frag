in vec4 inkColor;

out vec4 pixel;

void main() {
    pixel = inkColor;
}
