attribute vec3 a_at;
attribute vec3 a_tangent;
attribute vec4 a_colour;
attribute vec4 a_style;  // width in metres, least width in pixels, dash in metres, lies flat
attribute vec2 a_place;  // which edge, and metres along
varying vec4 v_colour;
varying vec4 v_shape;

void main() {
    vec3 ray = normalize(a_at - u_eye);
    vec3 across = normalize(cross(a_tangent, mix(ray, vec3(0.0, 0.0, 1.0), a_style.w)) + 1e-7);
    float foreshortened = abs(dot(across, normalize(cross(a_tangent, ray) + 1e-7)));
    float pixel = u_pixel * distance(a_at, u_eye) / max(foreshortened, 0.05);
    float width = max(a_style.x, a_style.y * u_scale * pixel);
    // A pixel wider than it is, to leave room for a soft edge.
    float reach = 0.5 * width + pixel;
    v_colour = a_colour;
    float dashes = a_style.z > 0.0 ? a_place.y / a_style.z : 0.0;
    v_shape = vec4(a_place.x * reach, 0.5 * width, pixel, dashes);
    float clear = (1.0 - a_style.w) * reach / max(abs(ray.z), 0.25);
    gl_Position = projected(a_at + across * a_place.x * reach, 0.003 + clear);
}
