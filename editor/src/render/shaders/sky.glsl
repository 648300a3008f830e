// What lies behind everything: the sky with its sun and clouds, and the endless plain.

BETWEEN vec3 rayOrigin;
BETWEEN vec3 rayDirection;

#ifdef VERTEX
// Each maps (x, y, 1) of the picture.
uniform mat3 originFromPicture;
uniform mat3 directionFromPicture;
in vec2 corner;

void main() {
    rayOrigin = originFromPicture * vec3(corner, 1.0);
    rayDirection = directionFromPicture * vec3(corner, 1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D noise;
// Its opacity is 0 where there is no ground.
uniform vec4 groundColor;
uniform float groundHeight;
// Where the eye is in the ground's pattern, and the pattern's repeats in a metre.
uniform vec3 groundPattern;
// From 0 to 1: how much the sun and the clouds show.
uniform vec2 weather;
out vec4 pixel;

void main() {
    vec3 direction = normalize(rayDirection);
    float reach = (groundHeight - rayOrigin.y) / min(direction.y, -1e-5);
    vec3 spot = rayOrigin + direction * reach;
    bool isGround = groundColor.a > 0.0 && direction.y < -1e-4 && reach > 0.0;
    vec2 overhead = direction.xz / (abs(direction.y) + 0.16) * 0.085;
    float pattern = texture(noise, isGround ? spot.xz * groundPattern.z + groundPattern.xy : overhead).r;
    vec3 color = backdrop(direction);
    if (isGround) {
        float grain = 1.0 + (pattern - 0.5) * 0.2 * max(1.0 - reach * 0.002, 0.0);
        vec3 ground = groundColor.rgb * grain * light(vec3(0.0, 1.0, 0.0), sunshine((shadowFromWorld * vec4(spot, 1.0)).xyz));
        color = mix(fogged(ground, spot, vec3(0.0)), horizonColor, max(1.0 + direction.y * 30.0, 0.0));
    } else {
        float high = smoothstep(0.04, 0.16, direction.y);
        float toSun = max(dot(direction, sunDirection), 0.0);
        float glow = toSun * toSun;
        glow *= glow;
        glow *= glow;
        glow *= glow;
        float shine = 0.3 * glow * glow * high + smoothstep(0.9990, 0.9994, toSun) * step(0.0, direction.y);
        color = mix(color, vec3(1.0, 0.97, 0.86), min(shine, 1.0) * weather.x);
        vec3 cloud = mix(horizonColor, vec3(1.0), 0.4 + 0.6 * smoothstep(0.56, 0.72, pattern));
        color = mix(color, cloud, smoothstep(0.53, 0.62, pattern) * high * weather.y);
    }
    pixel = vec4(color, 1.0);
}
#endif
