uniform sampler2D u_panorama;
varying vec3 v_ray;

void main() {
    gl_FragColor = texture2D(u_panorama, on_panorama(v_ray));
}
