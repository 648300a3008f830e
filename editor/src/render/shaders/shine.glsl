// glTF's metallic-roughness model, for surfaces that are not matt. With MAPPED, its four further maps.

#if defined(FRAGMENT) && defined(SHINY)
// Metallic, roughness and glass.
uniform vec3 finish;
uniform vec3 emission;

// The surface's colour. Glass lowers its opacity, and is brighter by as much where it reflects.
vec3 shine(inout vec4 own, vec3 normal, vec3 place, float sunshine, vec3 finish, float open, vec3 glow) {
    float metal = finish.x;
    float rough = finish.y;
    vec3 base = own.rgb * own.rgb;
    vec3 toEye = -normalize(place);
    float facingEye = clamp(dot(normal, toEye), 0.01, 1.0);
    float facingSun = max(dot(normal, sunDirection), 0.0);
    vec3 headOn = mix(vec3(0.04), base, metal);
    vec3 reflected = headOn + (max(vec3(1.0 - rough), headOn) - headOn) * pow(1.0 - facingEye, 5.0);

    vec3 mirror = reflect(-toEye, normal);
    vec3 sky = backdrop(mirror);
    vec3 around = mix(sky * sky, ambient(mirror), 0.4 + 0.6 * rough);
    around *= mix(0.55 + 0.4 * rough, 1.1, smoothstep(-0.05 - rough, 0.05 + rough, mirror.y));

    float spread = max(rough * rough, 0.02);
    float aligned = max(dot(normal, normalize(toEye + sunDirection)), 0.0);
    float lobe = spread / (aligned * aligned * (spread * spread - 1.0) + 1.0);
    float highlight = min(0.5 * lobe * lobe / mix(2.0 * facingSun * facingEye, facingSun + facingEye, spread), 200.0);

    vec3 sun = sunLight * (facingSun * sunshine);
    vec3 diffuse = base * (1.0 - metal) * (ambient(normal) * open + sun);
    // It fades out as paint gets rough, so that the last step to matt does not show.
    vec3 specular = (reflected * around * open + headOn * sun * highlight) * mix(1.0 - rough * rough, 1.0, metal);
    float tinted = 0.08 + 0.5 * (1.0 - min(base.r, min(base.g, base.b))) + 0.3 * rough;
    float cover = mix(1.0, max(tinted, reflected.g), finish.z * (1.0 - metal));
    own.a *= cover;
    return sqrt(diffuse + (specular + glow * glow) / (cover * cover));
}

#ifdef MAPPED
uniform sampler2D normalMap;
uniform sampler2D metalMap;
uniform sampler2D occlusionMap;
uniform sampler2D emissionMap;
// For those four in turn. A map that is not there has no strength.
uniform vec4 strengths;
uniform vec4 takesSecond;

vec3 mapped(inout vec4 own, vec3 normal, vec3 place, float sunshine, vec2 first, vec2 second) {
    vec2 at = mix(first, second, takesSecond.x);
    vec3 bump = texture(normalMap, at).xyz * 2.0 - 1.0;
    vec2 right = dFdx(at);
    vec2 up = dFdy(at);
    float side = sign(right.x * up.y - up.x * right.y);
    vec3 alongU = (dFdx(place) * up.y - dFdy(place) * right.y) * side;
    vec3 alongV = (dFdy(place) * right.x - dFdx(place) * up.x) * side;
    vec3 lean = bump.x * alongU / max(length(alongU), 1e-20) + bump.y * alongV / max(length(alongV), 1e-20);
    normal = normalize(normal * max(bump.z, 0.05) + (lean - normal * dot(lean, normal)) * strengths.x);

    vec2 factors = mix(vec2(1.0), texture(metalMap, mix(first, second, takesSecond.y)).bg, strengths.y);
    float open = mix(1.0, texture(occlusionMap, mix(first, second, takesSecond.z)).r, strengths.z);
    vec3 glow = mix(vec3(1.0), texture(emissionMap, mix(first, second, takesSecond.w)).rgb, strengths.w);
    return shine(own, normal, place, sunshine, finish * vec3(factors, 1.0), open, emission * glow);
}
#endif
#endif
