// Water that can be seen through: a mirror of the sky at a glance, and hazy with distance. One set of
// ripples is fixed to the world and one to the mesh, so they play on each other while that drifts.
(
    name: "Water",
    disabled_passes: ["GBuffer", "DirectionalShadow", "SpotShadow", "PointShadow"],
    resources: [
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 1),
    ],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(Less),
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: SrcAlpha, dfactor: OneMinusSrcAlpha, alpha_sfactor: SrcAlpha, alpha_dfactor: OneMinusSrcAlpha),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;

                out vec3 inWorld;
                out vec2 onMesh;

                void main() {
                    inWorld = (fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0)).xyz;
                    onMesh = inWorld.xz - fyrox_instanceData.worldMatrix[3].xz;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                out vec4 FragColor;

                in vec3 inWorld;
                in vec2 onMesh;

                const vec3 DEEP = vec3(0.05, 0.42, 0.58);
                const vec3 SKY = vec3(0.42, 0.70, 0.88);
                const vec3 HAZE = vec3(0.80, 0.86, 0.95);

                float ripples(vec2 place) {
                    return sin(place.x + 1.6 * sin(0.7 * place.y)) * sin(1.7 * place.y + 1.3 * sin(0.6 * place.x));
                }

                void main() {
                    vec3 toEye = fyrox_cameraData.position - inWorld;
                    float far = length(toEye);
                    float wave = (ripples(1.3 * onMesh) + ripples(0.83 * inWorld.zx + 2.0)) / (2.0 + far / 25.0);
                    float glance = pow(clamp(1.0 - abs(toEye.y) / far + 0.09 * wave, 0.0, 1.0), 4.0);
                    float crest = smoothstep(0.52, 0.6, wave);
                    float haze = 1.0 - exp(-pow(far / 150.0, 2.0));
                    vec3 color = mix(mix(DEEP, SKY, glance) + 0.05 * wave + 0.2 * crest, HAZE, haze);
                    FragColor = S_SRGBToLinear(vec4(color, 1.0));
                    FragColor.a = mix(0.7, 1.0, max(glance, haze));
                }
            "#,
        ),
    ],
)
