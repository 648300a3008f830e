// Flat overlays and, with LINE, lines of a width in pixels. Colours are premultiplied sRGB.

BETWEEN vec4 paint;
#ifdef LINE
// Pixels from the line's middle, and half its width.
BETWEEN vec2 across;
#endif

#ifdef VERTEX
uniform mat4 clipFromWorld;
in vec4 color;
#ifdef LINE
uniform vec2 halfSize;
// Which end, and which side.
in vec2 corner;
// The fourth number is the width.
in vec4 start;
in vec3 end;

void main() {
    vec4 a = clipFromWorld * vec4(start.xyz, 1.0);
    vec4 b = clipFromWorld * vec4(end, 1.0);
    // Cut at the near plane.
    float aheadA = a.z + a.w;
    float aheadB = b.z + b.w;
    if (aheadA < 0.0 && aheadB < 0.0) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    if (aheadA < 0.0) a = mix(a, b, aheadA / (aheadA - aheadB));
    else if (aheadB < 0.0) b = mix(b, a, aheadB / (aheadB - aheadA));
    vec2 along = (b.xy / b.w - a.xy / a.w) * halfSize;
    along /= max(length(along), 1e-9);
    float halfWidth = max(start.w, 1.0) / 2.0;
    across = vec2(corner.y * (halfWidth + 0.5), halfWidth);
    paint = color * min(start.w, 1.0);
    vec4 at = corner.x == 0.0 ? a : b;
    gl_Position = vec4(at.xy / at.w + vec2(-along.y, along.x) * across.x / halfSize, max(at.z / at.w, -1.0), 1.0);
}
#else
in vec3 position;

void main() {
    paint = color;
    gl_Position = clipFromWorld * vec4(position, 1.0);
}
#endif
#endif

#ifdef FRAGMENT
out vec4 pixel;

void main() {
    pixel = paint;
#ifdef LINE
    pixel *= clamp(across.y + 0.5 - abs(across.x), 0.0, 1.0);
#endif
}
#endif
