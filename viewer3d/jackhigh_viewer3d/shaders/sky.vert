attribute vec2 a_corner;
attribute vec3 a_ray;
varying vec3 v_ray;

void main() {
    v_ray = a_ray;
    gl_Position = vec4(a_corner, 1.0, 1.0);
}
