uniform vec4 u_frame;  // left, top, width and height in clip space
uniform float u_depth;
attribute vec2 a_corner;
varying vec2 v_corner;

void main() {
    v_corner = a_corner;
    gl_Position = vec4(u_frame.xy + a_corner * u_frame.zw, u_depth, 1.0);
}
