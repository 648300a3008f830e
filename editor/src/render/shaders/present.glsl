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
    vec3 middle = texture(picture, at).rgb;
    float brightness = dot(middle, vec3(0.35, 0.5, 0.15));
    vec2 rise = vec2(dFdx(brightness), dFdy(brightness));
    pixel = vec4(middle, 1.0);
    if (dot(rise, rise) > 0.0016) {
        vec2 reach = 0.4 * texelSize;
        pixel.rgb = 0.5 * (textureLod(picture, at + reach, 0.0).rgb + textureLod(picture, at - reach, 0.0).rgb);
    }
#endif
}
#endif
