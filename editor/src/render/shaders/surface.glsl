// Every mesh: track, props, tiles and terrain. With CASTER, only its depth.

#if defined(TEXTURED) || defined(MAPPED)
BETWEEN vec2 texel;
#endif
#ifdef MAPPED
BETWEEN vec2 secondTexel;
#endif
#ifndef CASTER
BETWEEN vec3 place;
BETWEEN vec3 facing;
BETWEEN vec3 inShadowMap;
BETWEEN vec4 paint;
flat BETWEEN vec4 wash;
#endif

#ifdef VERTEX
uniform mat4 clipFromWorld;
in vec3 position;
in vec4 rowX;
in vec4 rowY;
in vec4 rowZ;
#if defined(TEXTURED) || defined(MAPPED)
in vec2 uv;
#endif
#ifdef MAPPED
in vec2 secondUv;
#endif
#ifndef CASTER
// In metres.
uniform float shadowTexel;
in vec3 normal;
in vec4 color;
in vec4 tint;
in vec4 flash;
#endif

void main() {
    vec4 own = vec4(position, 1.0);
    vec3 world = vec3(dot(rowX, own), dot(rowY, own), dot(rowZ, own));
    gl_Position = clipFromWorld * vec4(world, 1.0);
#if defined(TEXTURED) || defined(MAPPED)
    texel = vec2(uv.x, 1.0 - uv.y);
#endif
#ifdef MAPPED
    secondTexel = vec2(secondUv.x, 1.0 - secondUv.y);
#endif
#ifndef CASTER
    mat3 cofactors = mat3(cross(rowY.xyz, rowZ.xyz), cross(rowZ.xyz, rowX.xyz), cross(rowX.xyz, rowY.xyz));
    vec3 turned = normal * cofactors * (dot(rowX.xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0);
    facing = turned / max(length(turned), 1e-30);
    place = world;
    // Off the surface, on the sun's side, so that it does not shade itself.
    vec3 lifted = world + facing * (shadowTexel * (dot(facing, sunDirection) < 0.0 ? -1.4 : 1.4));
    inShadowMap = (shadowFromWorld * vec4(lifted + sunDirection * (0.6 * shadowTexel), 1.0)).xyz;
    vec4 linear = max(color * tint, 0.0);
    vec3 curved = 1.055 * pow(linear.rgb, vec3(1.0 / 2.4)) - 0.055;
    paint = vec4(mix(12.92 * linear.rgb, curved, step(0.0031308, linear.rgb)), linear.a);
    wash = flash;
#endif
}
#endif

#ifdef FRAGMENT
#ifdef TEXTURED
uniform sampler2D image;
#endif
#ifdef CUTOUT
uniform float cutoff;
#endif

#ifdef CASTER
void main() {
#ifdef CUTOUT
    if (texture(image, texel).a < cutoff) discard;
#endif
}
#else
// Each is 0 or 1.
uniform float lit;
uniform float usesTextureOpacity;
uniform float blends;
// Back faces are the ones in front where an instance is mirrored.
uniform float handedness;
out vec4 pixel;

void main() {
    vec4 own = paint;
#ifdef TEXTURED
    vec4 sampled = texture(image, texel);
#ifdef CUTOUT
    if (sampled.a < cutoff) discard;
#endif
    own *= vec4(sampled.rgb, mix(1.0, sampled.a, usesTextureOpacity));
#endif
    vec3 normal = facing * (inversesqrt(max(dot(facing, facing), 1e-12)) * (gl_FrontFacing ? handedness : -handedness));
#if defined(MAPPED)
    vec3 shaded = mapped(own, normal, place, sunshine(inShadowMap), texel, secondTexel);
#elif defined(SHINY)
    vec3 shaded = shine(own, normal, place, sunshine(inShadowMap), finish, 1.0, emission);
#else
    vec3 shaded = own.rgb * mix(vec3(1.0), light(normal, sunshine(inShadowMap)), lit);
#endif
    vec3 seen = fogged(shaded, place, normalize(place)) * (1.0 - wash.a) + wash.rgb;
    pixel = vec4(seen, 1.0) * mix(1.0, clamp(own.a, 0.0, 1.0), blends);
}
#endif
#endif
