attribute vec3 a_at;
attribute vec4 a_shape;
varying vec4 v_shape;
varying vec3 v_at;

void main() {
    v_shape = a_shape;
    v_at = a_at;
    gl_Position = projected(a_at, 0.002);
}
