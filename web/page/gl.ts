// Thin helpers over WebGL 2.

export class Program {
    private readonly gl: WebGL2RenderingContext;
    private readonly program: WebGLProgram;

    /** One source holds both stages, which tell themselves apart by `#ifdef VERTEX`. */
    constructor(gl: WebGL2RenderingContext, source: string) {
        this.gl = gl;
        this.program = gl.createProgram();
        const stages = [
            [gl.VERTEX_SHADER, '#define VERTEX\n#define VARYING out'],
            [gl.FRAGMENT_SHADER, '#define VARYING in'],
        ] as const;
        for (const [stage, defines] of stages) {
            const shader = gl.createShader(stage);
            if (!shader) throw new Error('WebGL could not make a shader.');
            gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${defines}\n${source}`);
            gl.compileShader(shader);
            if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) {
                throw new Error(`A shader did not compile: ${gl.getShaderInfoLog(shader) ?? ''}`);
            }
            gl.attachShader(this.program, shader);
        }
        gl.linkProgram(this.program);
        if (!gl.getProgramParameter(this.program, gl.LINK_STATUS)) {
            throw new Error(`A shader did not link: ${gl.getProgramInfoLog(this.program) ?? ''}`);
        }
    }

    /** Each uniform is a float, a vec3 or a mat3. */
    use(uniforms: Record<string, number | readonly number[]>): void {
        this.gl.useProgram(this.program);
        for (const [name, value] of Object.entries(uniforms)) {
            const location = this.gl.getUniformLocation(this.program, name);
            if (typeof value === 'number') this.gl.uniform1f(location, value);
            else if (value.length === 3) this.gl.uniform3fv(location, value);
            else this.gl.uniformMatrix3fv(location, false, value);
        }
    }
}

/** Binds a new vertex array whose attributes, of these many floats each, are interleaved in a new buffer. */
export function interleave(gl: WebGL2RenderingContext, sizes: readonly number[], divisor = 0) {
    const array = gl.createVertexArray();
    const buffer = gl.createBuffer();
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    const floats = sizes.reduce((total, size) => total + size);
    let offset = 0;
    sizes.forEach((size, location) => {
        gl.enableVertexAttribArray(location);
        gl.vertexAttribPointer(location, size, gl.FLOAT, false, 4 * floats, 4 * offset);
        gl.vertexAttribDivisor(location, divisor);
        offset += size;
    });
    return { array, buffer, floats };
}

export async function download(path: string): Promise<Response> {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`${path} could not be loaded: ${response.statusText}.`);
    return response;
}

/** A shader's text with its `#include "name"` lines filled in, since GLSL has none of its own. */
export async function shaderText(name: string): Promise<string> {
    const pieces = (await (await download(`shaders/${name}`)).text()).split(/^#include "(.+)"$/m);
    return (await Promise.all(pieces.map(async (piece, at) => (at % 2 === 1 ? shaderText(piece) : piece)))).join('');
}
