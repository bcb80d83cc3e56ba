attribute vec3 a_at;
attribute vec3 a_normal;
attribute vec3 a_colour;
attribute vec2 a_tile;
attribute vec2 a_mown;
attribute float a_ground;
varying vec3 v_at;
varying vec3 v_colour;
varying vec4 v_tile;   // in tiles of the texture, then in pairs of stripes
varying vec4 v_light;  // sun, sky, whether it takes shade, and how squarely it faces the eye

void main() {
    v_at = a_at;
    v_colour = a_colour;
    v_tile = vec4(a_tile, a_mown);
    float low = 1.0 - (1.0 - a_ground) * 0.15 * exp(-3.0 * abs(a_at.z));
    // The flat side of a hedge counts as facing the eye from anywhere, so that it stays whole.
    float squarely = dot(a_normal, normalize(u_eye - a_at)) + step(abs(a_normal.z), 0.001);
    // A sunny wall has the light of the ground on it too.
    float sun = u_sun.z * sqrt(max(dot(a_normal, u_sun), 0.0) / u_sun.z);
    float sky = (1.0 + 0.3 * min(a_normal.z, 0.0) + 0.12 * length(a_normal.xy)) * low;
    v_light = vec4(sun, sky, a_ground, squarely);
    gl_Position = u_matrix * vec4(a_at - u_eye, 1.0);
}
