attribute vec3 a_at;
attribute vec3 a_normal;
attribute vec3 a_colour;
attribute vec2 a_tile;
attribute vec2 a_mown;
attribute float a_ground;
varying vec3 v_at;
varying vec3 v_colour;
varying vec4 v_tile;
varying vec4 v_light;

void main() {
    v_at = a_at;
    v_colour = a_colour;
    v_tile = vec4(a_tile, a_mown);
    float low = 1.0 - (1.0 - a_ground) * 0.22 * exp(-3.0 * abs(a_at.z));
    float squarely = dot(normalize(a_normal), normalize(u_eye - a_at));
    v_light = vec4(max(dot(a_normal, u_sun), 0.0), (0.88 + 0.12 * a_normal.z) * low, a_ground, squarely);
    gl_Position = u_matrix * vec4(a_at - u_eye, 1.0);
}
