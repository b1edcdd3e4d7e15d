// Draws the room, the door on its stand, their image in the floor, and the flakes.
import type { Camera, Vec3 } from './camera.ts';
import { interleave, Program, shaderText } from './gl.ts';
import type { Lab } from './lab.ts';
import { standVertices } from './stand.ts';

export interface Look {
    /** Linear. */
    colour: Vec3;
    /** Paint, tilt, scuff or scratch, from 0 to 3. */
    view: number;
}

export interface Shaders {
    room: string;
    door: string;
    flake: string;
}

export async function loadShaders(): Promise<Shaders> {
    const texts = [shaderText('room.glsl'), shaderText('door.glsl'), shaderText('flake.glsl')] as const;
    const [room, door, flake] = await Promise.all(texts);
    return { room, door, flake };
}

// As in lab/door.hpp and lab/exports.hpp.
const vertexLayout = [3, 3, 2, 4, 4];
const flakeLayout = [4, 4, 4, 4];

function squareTexture(gl: WebGL2RenderingContext, texels: Uint8Array): WebGLTexture {
    const size = Math.sqrt(texels.length / 4);
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, size, size, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
}

/** Puts the lab on the GPU, and returns the function that draws a frame of it. */
export function buildStudio(gl: WebGL2RenderingContext, shaders: Shaders, lab: Lab) {
    const programs = {
        room: new Program(gl, shaders.room),
        door: new Program(gl, shaders.door),
        flake: new Program(gl, shaders.flake),
    };
    const { vertices, indices, solidIndexCount } = lab.door();
    const door = interleave(gl, vertexLayout);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    const stand = interleave(gl, vertexLayout);
    const standData = standVertices(lab);
    gl.bufferData(gl.ARRAY_BUFFER, standData, gl.STATIC_DRAW);
    const flakes = interleave(gl, flakeLayout, 1);
    const map = squareTexture(gl, lab.texels([0, 0, lab.mapSize, lab.mapSize]));
    const flakeAtlas = squareTexture(gl, lab.flakeAtlas());
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

    function drawSolids(): void {
        gl.bindVertexArray(stand.array);
        gl.drawArrays(gl.TRIANGLES, 0, standData.length / stand.floats);
        gl.bindVertexArray(door.array);
        gl.drawElements(gl.TRIANGLES, solidIndexCount, gl.UNSIGNED_INT, 0);
    }

    return (camera: Camera, look: Look): void => {
        const scene = {
            eye_m: camera.eye(),
            lens: camera.lens().flat(),
            door_low_m: lab.bounds.low,
            door_high_m: lab.bounds.high,
            floor_m: lab.floor_m,
        };
        gl.bindTexture(gl.TEXTURE_2D, map);
        for (const rect of lab.changedRects()) {
            gl.texSubImage2D(gl.TEXTURE_2D, 0, ...rect, gl.RGBA, gl.UNSIGNED_BYTE, lab.texels(rect));
        }
        gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
        gl.depthMask(true);
        gl.disable(gl.BLEND);
        gl.clear(gl.DEPTH_BUFFER_BIT);

        const doorUniforms = { ...scene, new_colour: look.colour, view: look.view };
        programs.door.use({ ...doorUniforms, in_floor: 0 });
        drawSolids();
        programs.door.use({ in_floor: 1 });
        drawSolids();
        programs.room.use(scene);
        gl.drawArrays(gl.TRIANGLES, 0, 3);

        gl.depthMask(false);
        gl.enable(gl.BLEND);
        programs.door.use({ in_floor: 0 });
        gl.drawElements(gl.TRIANGLES, indices.length - solidIndexCount, gl.UNSIGNED_INT, 4 * solidIndexCount);

        const pieces = lab.flakes();
        if (pieces.length === 0) return;
        programs.flake.use(scene);
        gl.bindTexture(gl.TEXTURE_2D, flakeAtlas);
        gl.bindVertexArray(flakes.array);
        gl.bindBuffer(gl.ARRAY_BUFFER, flakes.buffer);
        gl.bufferData(gl.ARRAY_BUFFER, pieces, gl.STREAM_DRAW);
        gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, pieces.length / flakes.floats);
    };
}
