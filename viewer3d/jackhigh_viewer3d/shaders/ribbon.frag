varying vec4 v_colour;
varying vec4 v_shape;  // metres across, half the width, a pixel; then dashes along

void main() {
    float edge = (v_shape.y - abs(v_shape.x)) / v_shape.z + 0.5;
    float cover = clamp(edge, 0.0, min(1.0, 2.0 * v_shape.y / v_shape.z));
    float blur = fwidth(v_shape.w);
    float dash = clamp((abs(fract(v_shape.w) - 0.5) - 0.2) / (blur + 0.01) + 0.5, 0.0, 1.0);
    // Dashes too small to tell apart become a faint line.
    dash = mix(dash, 0.7, smoothstep(0.2, 0.5, blur));
    gl_FragColor = vec4(v_colour.rgb, v_colour.a * cover * dash);
}
