// Two steel posts that hold the door off the floor.
import type { Lab } from './lab.ts';

const sides = 24;
const steel = [0.6, 0.6, 0.62, 1, 1, 0.3, 0, 0]; // the colour and finish of a vertex
const postRadius_m = 0.011;
const footRadius_m = 0.075;

/** Where the door's lowest edge is, across the door. */
function sill_m(lab: Lab): number {
    const { vertices } = lab.door();
    const across: number[] = [];
    for (let at = 0; at < vertices.length; at += 8 + steel.length) {
        const [x = 0, y = 0] = vertices.subarray(at, at + 2);
        if (y < lab.bounds.low[1] + 0.03) across.push(x);
    }
    return Math.min(...across) + 1.5 * postRadius_m;
}

/** Triangles in the door's vertex layout. */
export function standVertices(lab: Lab): Float32Array {
    const { low, high } = lab.bounds;
    const x = sill_m(lab);
    // Each band of the outline is turned about the post: its two radii and heights, then its normal's lean and rise.
    const bands = [
        [footRadius_m, 0, footRadius_m, 0.008, 1, 0],
        [footRadius_m, 0.008, postRadius_m, 0.016, 0.12, 1],
        [postRadius_m, 0.016, postRadius_m, low[1] - lab.floor_m + 0.03, 1, 0],
    ] as const;
    const corners = [[0, 0], [0, 1], [1, 0], [1, 0], [0, 1], [1, 1]] as const;
    const numbers: number[] = [];
    for (const share of [0.3, 0.78]) {
        const z = low[2] + share * (high[2] - low[2]);
        for (const [lowRadius, lowHeight, topRadius, topHeight, lean, rise] of bands) {
            for (let side = 0; side < sides; ++side) {
                for (const [next, top] of corners) {
                    const angle = (2 * Math.PI * (side + next)) / sides;
                    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
                    const [radius, height] = top ? [topRadius, topHeight] : [lowRadius, lowHeight];
                    numbers.push(x + radius * cos, lab.floor_m + height, z + radius * sin);
                    numbers.push(lean * cos, rise, lean * sin, 0, 0, ...steel);
                }
            }
        }
    }
    return new Float32Array(numbers);
}
