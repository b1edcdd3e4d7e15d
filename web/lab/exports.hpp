// What the page calls, through page/lab.ts. A pointer is good until the next call.
#pragma once

#include <cstdint>

extern "C" {

struct LabArray {
    const void* data;
    std::uint32_t size_bytes;
};

// Room for the bytes of a .crumple file, which `lab_open` then reads. That returns what is wrong with them, or nothing.
const LabArray* lab_make_room(std::uint32_t size_bytes);
const LabArray* lab_open();

// The rest need an open lab.
const LabArray* lab_vertices();
const LabArray* lab_indices();
int lab_solid_index_count();
const LabArray* lab_bounds();
float lab_floor_m();

int lab_is_on_door(float x, float y, float z, float dx, float dy, float dz);
int lab_dent(float x, float y, float z, float dx, float dy, float dz, float energy_j);
float lab_drag(float x, float y, float z, float dx, float dy, float dz, double time_s);
void lab_lift();
void lab_reset();
void lab_set_colour(float red, float green, float blue);

int lab_map_size();
int lab_map_bytes();
// The x, y, width and height of each rectangle that has changed since the last call.
const LabArray* lab_changed_rects();
const LabArray* lab_texels(int x, int y, int width, int height);

int lab_step(float dt_s);
// For each: position and size, rotation, velocity and heat, colour and shape (-1 for a spark).
const LabArray* lab_flakes();
// A square of RGBA8.
const LabArray* lab_flake_atlas();

} // extern "C"
