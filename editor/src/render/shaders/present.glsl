// Copies a finished picture to the window. A draft is blurred along its edges, to hide their steps.

BETWEEN vec2 at;

#ifdef VERTEX
in vec2 corner;

void main() {
    at = corner * 0.5 + 0.5;
    gl_Position = vec4(corner, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D picture;
uniform vec2 texelSize;
out vec4 pixel;

void main() {
#ifdef FINE
    pixel = vec4(texture(picture, at).rgb, 1.0);
#else
    const vec3 weights = vec3(0.35, 0.5, 0.15);
    vec3 a = texture(picture, at + vec2(-0.5, -0.5) * texelSize).rgb;
    vec3 b = texture(picture, at + vec2(0.5, -0.5) * texelSize).rgb;
    vec3 c = texture(picture, at + vec2(-0.5, 0.5) * texelSize).rgb;
    vec3 d = texture(picture, at + vec2(0.5, 0.5) * texelSize).rgb;
    // At a right angle to the way in which it gets brighter.
    vec2 along = vec2(dot(a + b - c - d, weights), dot(b + d - a - c, weights));
    vec2 reach = along / (length(along) + 0.04) * 0.9 * texelSize;
    pixel = vec4(0.5 * (texture(picture, at + reach).rgb + texture(picture, at - reach).rgb), 1.0);
#endif
}
#endif
