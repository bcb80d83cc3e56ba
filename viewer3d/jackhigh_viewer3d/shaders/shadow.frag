// What a ball takes from the ground's light. 0.5 leaves the ground as it is.
varying vec4 v_shape;  // the ball's centre and radius
varying vec3 v_at;

void main() {
    vec3 to = (v_shape.xyz - v_at) / v_shape.w;
    float along = dot(to, u_sun), soft = 0.1 + 0.018 * along;
    float eclipsed = fade(1.0 - soft, 1.0 + soft, length(to - u_sun * along));
    float crowded = max(min(to.z / pow(dot(to, to), 1.5), 1.0) - 0.035, 0.0);
    vec3 sun = SUNLIGHT * u_sun.z * daylight(v_at).x;
    vec3 sky = SKYLIGHT * (1.0 - 0.85 * crowded) * (1.0 - 0.12 * eclipsed);
    gl_FragColor = vec4(0.5 * (sun * (1.0 - eclipsed) + sky) / (sun + SKYLIGHT), 1.0);
}
