// Sky colour, sunlight, shadow and fog. Positions are measured from the eye, and colours are sRGB.

uniform vec3 sunDirection;
uniform mat4 shadowFromWorld;

#ifdef FRAGMENT
uniform vec3 skyColor;
uniform vec3 horizonColor;
uniform vec3 sunLight;
uniform vec3 skyLight;
uniform vec3 fogCentre;
// One over the distance at which nothing is seen, or 0.
uniform float fogDensity;
uniform highp sampler2DShadow shadowMap;
// In the shadow map's own coordinates.
uniform float shadowStep;

vec3 backdrop(vec3 direction) {
    float rise = 1.0 - clamp(direction.y > 0.0 ? direction.y * 1.9 - 0.02 : direction.y * -0.22, 0.0, 1.0);
    return mix(skyColor, horizonColor, rise * rise);
}

// 1 in the sun and 0 in shadow. Shadows fade towards the edge of their map.
float sunshine(vec3 at) {
    at.z = min(at.z, 1.0);
#ifdef FINE
    vec3 step = vec3(0.7, 0.3, 0.0) * shadowStep;
    vec3 turned = vec3(-step.y, step.x, 0.0);
    float lit = 0.25 * (texture(shadowMap, at + step) + texture(shadowMap, at - step)
        + texture(shadowMap, at + turned) + texture(shadowMap, at - turned));
#else
    float lit = texture(shadowMap, at);
#endif
    vec2 fromCentre = abs(at.xy - 0.5);
    return mix(lit, 1.0, clamp(max(fromCentre.x, fromCentre.y) * 25.0 - 11.5, 0.0, 1.0));
}

vec3 ambient(vec3 normal) {
    return skyLight * (0.8 + dot(normal, vec3(0.07, 0.2, -0.12)));
}

// Light adds up linearly; its root is close to sRGB.
vec3 light(vec3 normal, float sunshine) {
    return sqrt(ambient(normal) + sunLight * (max(dot(normal, sunDirection), 0.0) * sunshine));
}

vec3 fogged(vec3 color, vec3 position, vec3 direction) {
    float depth = min(distance(position, fogCentre) * fogDensity, 1.0);
    float thick = max(depth * 1.8 - 0.8, 0.0);
    return mix(color, backdrop(direction), 0.16 * depth + 0.84 * thick * thick * (3.0 - 2.0 * thick));
}
#endif
