// The module that Emscripten builds from lab/exports.hpp.

type Address = number;
type Ray = [x: number, y: number, z: number, dx: number, dy: number, dz: number];

export interface Exports {
    /** Replaced whenever the memory grows. */
    HEAPU8: Uint8Array<ArrayBuffer>;
    _lab_make_room(size_bytes: number): Address;
    _lab_open(): Address;
    _lab_vertices(): Address;
    _lab_indices(): Address;
    _lab_solid_index_count(): number;
    _lab_bounds(): Address;
    _lab_floor_m(): number;
    _lab_is_on_door(...ray: Ray): number;
    _lab_dent(...gesture: [...Ray, energy_j: number]): number;
    _lab_drag(...gesture: [...Ray, time_s: number]): number;
    _lab_lift(): void;
    _lab_reset(): void;
    _lab_set_colour(red: number, green: number, blue: number): void;
    _lab_map_size(): number;
    _lab_map_bytes(): number;
    _lab_changed_rects(): Address;
    _lab_texels(x: number, y: number, width: number, height: number): Address;
    _lab_step(dt_s: number): number;
    _lab_flakes(): Address;
    _lab_flake_atlas(): Address;
}

export default function instantiate(): Promise<Exports>;
