// A car as its designer's drawings. Lengths are metres, and only the left half (x >= 0) is drawn.
//
// Outlines are drawn in one of three views:
//   side view: (z, y)
//   rear view: (x, y)
//   wrap view: (u, y), where u runs from the middle of the nose or tail round the corner. It is close to x on the
//              end itself, and about 1.1 where the wheel arch begins.
#pragma once

#include "finishes.hpp"
#include "geometry/curves.hpp"

#include <optional>

namespace crumple::stock {

// A level step across the nose or tail: the skin stands proud at its edge and falls back above and below.
struct Ledge {
    float height_m;
    float depth_m;
    float fade_above_m;
    float fade_below_m;
};

// The nose or the tail.
struct EndShape {
    float reach_m;         // from z = 0 to its tip
    Curve setback_m;       // by height
    float bow_per_m;       // it sweeps back by this times x squared
    float corner_radius_m; // seen from above
    std::vector<Ledge> ledges;
};

// A crisp line pressed into the sides.
struct Crease {
    Curve height_m; // by z
    float front_m;  // it fades out towards these
    float rear_m;
    float depth_m;
    float fade_above_m;
    float fade_below_m;
};

// Everything below the windows: sides, nose, tail and floor, under one deck that forms bonnet, waist and boot.
struct HullShape {
    float half_width_m;
    Curve tuck_m;  // how far the side lies inside that, by height
    Curve taper_m; // and by z
    Curve deck_m;  // height of the centre line, by z
    float deck_crown_per_m;
    float shoulder_radius_m;
    Curve floor_m; // height, by z
    EndShape nose;
    EndShape tail;
    std::vector<Crease> creases;
};

// A gently domed face of the cabin, from front to rear in side view.
struct Slab {
    Vec2 from;
    Vec2 to;
    float bulge_m;
    float crown_per_m; // it falls away by this times x squared
};

struct CabinShape {
    float waist_m; // the height at which its sides lie `inset_m` inside the hull's
    float inset_m;
    float lean; // inwards, per metre of height
    Slab windscreen;
    Slab roof;
    Slab back;
    float header_radius_m;              // between windscreen and roof
    float back_radius_m;                // between roof and back
    float rail_radius_m;                // between all three and the sides
    std::vector<Outline> blind_windows; // side view: shallow pressings
};

struct Spokes {
    int count;
    float hub_width_m;
    float tip_width_m;
    float fork_rad = 0; // if not zero, each spoke is a pair whose tips lie this far to either side
};

struct Wheels {
    float front_axle_m;
    float rear_axle_m;
    float radius_m;
    float rim_radius_m;
    float width_m;
    float tread_depth_m;
    float outer_face_m; // x
    float arch_radius_m;
    float flare_m;
    float arch_cladding_m = 0; // width of a plastic band round the arch
    Spokes spokes;
};

struct Door {
    std::string name;
    Outline outline; // side view; the roof rail trims its top
    Vec2 handle;
};

// An area of another finish.
struct Patch {
    Outline outline;
    Finish finish;
};

struct Pillar {
    Vec2 foot;
    Vec2 head;
    float width_m;
};

// Side view.
struct Flank {
    std::vector<Door> doors;
    Outline windows;             // the waist and the roof rail trim it
    std::vector<Pillar> pillars; // black, between the panes
    std::vector<Patch> patches;
    Vec2 mirror;
    Vec3 mirror_size_m;
    Vec2 fuel_flap;
    bool side_steps = false;
    bool bright_window_trim = false;
};

struct Intake {
    Outline outline;
    float bar_pitch_m;
    Finish bars = Finish::plastic;
};

struct Stripe {
    std::vector<Corner> path;
    float width_m;
    Finish finish;
};

// The face of the nose or tail, in wrap view.
struct Fascia {
    Outline bumper;
    Finish bumper_finish = Finish::paint;
    Outline lamp;
    std::vector<Intake> intakes;
    std::vector<Patch> patches;
    std::vector<Stripe> stripes;
    std::vector<Vec2> projectors; // round lenses
    float badge_height_m;
    float plate_height_m;
};

enum class Back : std::uint8_t { boot, hatch, open_bed, cargo_doors };

struct Openings {
    float bonnet_lip_m;     // height of its front edge
    float windscreen_top_m; // z
    Back back;
    Outline lid;         // rear view: the boot, tailgate or cargo door
    float lid_front_m;   // z
    Outline rear_window; // rear view
};

struct Cabin {
    float firewall_m;               // z
    float bulkhead_m;               // z of the wall behind the last seats
    float seat_height_m;            // of the cushions' tops
    std::vector<float> seat_rows_m; // z of each row's backrest
    float load_floor_m;             // height
};

struct Spoiler {
    float root_m;  // z of its front edge, on the centre line
    float sweep_m; // how much further forward its ends are
    float half_width_m;
    float chord_m;
    float rise_m;
};

struct Design {
    std::string name; // also its vehicle class
    int mass_kg;
    Vec3 paint_colour;          // linear
    float mesh_edge_m = 0.062F; // larger bodies need longer edges to stay within the budget
    HullShape hull;
    CabinShape greenhouse;
    Wheels wheels;
    Flank flank;
    Fascia front;
    Fascia rear;
    Openings openings;
    Cabin cabin;
    std::optional<Spoiler> spoiler;
    bool ribbed_roof = false;
};

Design sedan();
Design hatchback();
Design pickup();
Design van();

} // namespace crumple::stock
