uniform vec4 u_ball;
uniform mat3 u_turn;
attribute vec3 a_at;
attribute vec3 a_normal;
varying vec3 v_own;
varying vec3 v_at;
varying vec3 v_normal;

void main() {
    v_own = a_at;
    v_at = u_ball.xyz + u_turn * a_at * u_ball.w;
    v_normal = u_turn * a_normal;
    gl_Position = u_matrix * vec4(v_at - u_eye, 1.0);
}
