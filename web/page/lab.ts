// The C++ lab, in TypeScript's terms.
import type { Bounds, Ray, Vec3 } from './camera.ts';
import type { Exports } from './paint_lab.mjs';

export type Rect = [x: number, y: number, width: number, height: number];

export class Lab {
    readonly bounds: Bounds;
    readonly floor_m: number;
    readonly mapSize: number;
    private readonly wasm: Exports;

    constructor(wasm: Exports, carFile: Uint8Array) {
        this.wasm = wasm;
        this.view(wasm._lab_make_room(carFile.length)).set(carFile);
        let fault: string;
        try {
            fault = new TextDecoder().decode(this.copy(wasm._lab_open()));
        } catch {
            // The module is built without C++ exception handling, so the reader's complaints come out here.
            fault = 'the file is damaged, or from another version. Build the lab again.';
        }
        if (fault) throw new Error(`car.crumple: ${fault}`);
        const corners = [...new Float32Array(this.copy(wasm._lab_bounds()))];
        this.bounds = { low: corners.slice(0, 3) as unknown as Vec3, high: corners.slice(3) as unknown as Vec3 };
        this.floor_m = wasm._lab_floor_m();
        this.mapSize = wasm._lab_map_size();
    }

    door() {
        return {
            vertices: new Float32Array(this.copy(this.wasm._lab_vertices())),
            indices: new Uint32Array(this.copy(this.wasm._lab_indices())),
            solidIndexCount: this.wasm._lab_solid_index_count(),
        };
    }

    isOnDoor({ from, direction }: Ray): boolean {
        return this.wasm._lab_is_on_door(...from, ...direction) !== 0;
    }

    dent({ from, direction }: Ray, energy_j: number): boolean {
        return this.wasm._lab_dent(...from, ...direction, energy_j) !== 0;
    }

    /** The speed over the door in m/s if that left a mark, and otherwise 0. */
    drag({ from, direction }: Ray, time_s: number): number {
        return this.wasm._lab_drag(...from, ...direction, time_s);
    }

    lift(): void {
        this.wasm._lab_lift();
    }

    reset(): void {
        this.wasm._lab_reset();
    }

    setColour(linear: Vec3): void {
        this.wasm._lab_set_colour(...linear);
    }

    mapBytes(): number {
        return this.wasm._lab_map_bytes();
    }

    /** Since the last call. */
    changedRects(): Rect[] {
        const numbers = [...new Int32Array(this.copy(this.wasm._lab_changed_rects()))];
        return Array.from({ length: numbers.length / 4 }, (_, at) => numbers.slice(4 * at, 4 * at + 4) as Rect);
    }

    texels(rect: Rect): Uint8Array {
        return new Uint8Array(this.copy(this.wasm._lab_texels(...rect)));
    }

    /** Says whether anything is still in the air. */
    step(dt_s: number): boolean {
        return this.wasm._lab_step(dt_s) > 0;
    }

    flakes(): Float32Array {
        return new Float32Array(this.copy(this.wasm._lab_flakes()));
    }

    flakeAtlas(): Uint8Array {
        return new Uint8Array(this.copy(this.wasm._lab_flake_atlas()));
    }

    private view(array: number): Uint8Array<ArrayBuffer> {
        const memory = this.wasm.HEAPU8.buffer;
        const [data, size_bytes] = new Uint32Array(memory, array, 2);
        return new Uint8Array(memory, data, size_bytes);
    }

    private copy(array: number): ArrayBuffer {
        return this.view(array).slice().buffer;
    }
}
