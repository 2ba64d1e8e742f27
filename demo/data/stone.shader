// Blocks that read at a glance without textures: one colour for tops and another for sides, a
// one-metre pattern to judge distance by, a bright rim on every lip, and haze with depth.
(
    name: "Stone",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "topColor", kind: Color(r: 255, g: 255, b: 255, a: 255)),
                (name: "sideColor", kind: Color(r: 255, g: 255, b: 255, a: 255)),
                (name: "pattern", kind: Float(value: 1.0)),
                (name: "glow", kind: Float(value: 0.0)),
                (name: "meshTop", kind: Float(value: 0.5)),
            ]),
            binding: 0,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 2),
    ],
    passes: [
        (
            name: "GBuffer",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                layout(location = 2) in vec3 vertexNormal;

                out vec3 inWorld;
                out vec3 worldNormal;
                out vec3 ownNormal;
                // Metres from the middle of the mesh's top, so the pattern moves with a platform.
                out vec3 fromTop;

                void main() {
                    mat3 axes = mat3(fyrox_instanceData.worldMatrix);
                    vec3 size = vec3(length(axes[0]), length(axes[1]), length(axes[2]));
                    fromTop = (vertexPosition - vec3(0.0, properties.meshTop, 0.0)) * size;
                    ownNormal = vertexNormal;
                    worldNormal = axes * (vertexNormal / (size * size));
                    inWorld = (fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0)).xyz;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                layout(location = 0) out vec4 outColor;
                layout(location = 1) out vec4 outNormal;
                layout(location = 2) out vec4 outAmbient;
                layout(location = 3) out vec4 outMaterial;
                layout(location = 4) out uint outDecalMask;

                in vec3 inWorld;
                in vec3 worldNormal;
                in vec3 ownNormal;
                in vec3 fromTop;

                const vec3 HAZE = vec3(0.80, 0.86, 0.95);

                float shadeOf(vec2 cell) {
                    return fract(sin(dot(cell, vec2(41.3, 17.9))) * 917.31) - 0.5;
                }

                vec3 tiles() {
                    vec2 cell = floor(fromTop.xz + 0.003);
                    float shade = 0.05 * (mod(cell.x + cell.y, 2.0) - 0.5) + 0.03 * shadeOf(cell);
                    return properties.topColor.rgb * (1.0 + properties.pattern * shade);
                }

                vec3 courses() {
                    float along = abs(ownNormal.x) > abs(ownNormal.z) ? fromTop.z : fromTop.x;
                    float row = floor(fromTop.y - 0.003);
                    vec2 brick = vec2(along / 2.0 + 0.5 * mod(row, 2.0) + 0.13, fromTop.y - 0.003);
                    vec2 toJoint = (0.5 - abs(fract(brick) - 0.5)) * vec2(2.0, 1.0);
                    float blur = length(fwidth(fromTop));
                    float joint = (1.0 - smoothstep(0.0, 0.02 + blur, min(toJoint.x, toJoint.y))) / (1.0 + 12.0 * blur);
                    float shade = 0.09 * shadeOf(floor(brick)) - 0.2 * joint;
                    vec3 side = properties.sideColor.rgb * (1.0 + properties.pattern * shade);
                    float rim = smoothstep(-0.14 - blur, -0.14, fromTop.y);
                    return mix(side, properties.topColor.rgb * 1.04, rim * properties.pattern);
                }

                void main() {
                    vec3 color = ownNormal.y > 0.7 ? tiles() : courses();
                    float far = 1.0 - exp(-pow(distance(inWorld, fyrox_cameraData.position) / 130.0, 2.0));
                    float deep = smoothstep(3.0, 34.0, fyrox_cameraData.position.y - inWorld.y - 4.0);
                    float haze = max(far, max(0.8 * deep, smoothstep(-3.0, -12.0, inWorld.y)));
                    outColor = vec4(mix(color, HAZE, haze), 1.0);
                    // Haze turns every face upward, so that distant shading flattens too.
                    outNormal = vec4(normalize(mix(normalize(worldNormal), vec3(0.0, 1.0, 0.01), haze)) * 0.5 + 0.5, 1.0);
                    outAmbient = vec4(vec3(properties.glow + 0.5 * haze), 1.0);
                    outMaterial = vec4(0.0, 1.0, 1.0, 1.0);
                    // The mark under the player's feet is a decal on this layer.
                    outDecalMask = 1u;
                }
            "#,
        ),
        (
            name: "DirectionalShadow",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
                color_write: ColorMask(red: false, green: false, blue: false, alpha: false),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;

                void main() {
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                void main() {}
            "#,
        ),
    ],
)
