#include "exports.hpp"

#include "lab.hpp"

#include <crumple/car_file.hpp>

namespace {

using namespace crumple;

struct Flake {
    Vec4 position_and_size_m;
    Vec4 rotation;
    Vec4 velocity_mps_and_heat;
    Vec4 colour_and_shape;
};

std::optional<lab::Lab> the_lab;
SharedPaintMap shown_map;
Bytes car_file;

// Keeps a copy, so that the page can read it after the call.
template <class Values>
const LabArray* hand_over(const Values& values) {
    static std::vector<std::byte> copy;
    static LabArray array;
    const auto bytes = std::as_bytes(std::span(values));
    copy.assign(bytes.begin(), bytes.end());
    array = {copy.data(), static_cast<std::uint32_t>(copy.size())};
    return &array;
}

Status open(const Bytes& file) {
    const Result<CarModel> car = decode_car(file);
    if (!car) return car.error();
    Result<lab::Door> door = lab::Door::take_from(*car, lab::map_size);
    if (!door) return door.error();
    Result<Painter> painter = door->make_painter(lab::map_size);
    if (!painter) return painter.error();
    the_lab.emplace(*std::move(door), *std::move(painter));
    return {};
}

} // namespace

const LabArray* lab_make_room(std::uint32_t size_bytes) {
    static LabArray room;
    car_file.resize(size_bytes);
    room = {car_file.data(), size_bytes};
    return &room;
}

const LabArray* lab_open() {
    const Status status = open(std::exchange(car_file, {}));
    return hand_over(status ? "" : status.error().message);
}

const LabArray* lab_vertices() {
    return hand_over(the_lab->door().vertices());
}

const LabArray* lab_indices() {
    return hand_over(the_lab->door().indices());
}

int lab_solid_index_count() {
    return the_lab->door().solid_index_count();
}

const LabArray* lab_bounds() {
    return hand_over(std::array{the_lab->door().bounds_m()});
}

float lab_floor_m() {
    return the_lab->floor_m();
}

int lab_is_on_door(float x, float y, float z, float dx, float dy, float dz) {
    return the_lab->door().touch({{x, y, z}, {dx, dy, dz}}) ? 1 : 0;
}

int lab_dent(float x, float y, float z, float dx, float dy, float dz, float energy_j) {
    return the_lab->dent({{x, y, z}, {dx, dy, dz}}, energy_j) ? 1 : 0;
}

float lab_drag(float x, float y, float z, float dx, float dy, float dz, double time_s) {
    return the_lab->drag({{x, y, z}, {dx, dy, dz}}, time_s);
}

void lab_lift() {
    the_lab->lift();
}

void lab_reset() {
    the_lab->reset();
}

void lab_set_colour(float red, float green, float blue) {
    the_lab->set_colour({red, green, blue});
}

int lab_map_size() {
    return lab::map_size;
}

int lab_map_bytes() {
    return the_lab->map()->tile_count() * static_cast<int>(sizeof(PaintTile));
}

const LabArray* lab_changed_rects() {
    const SharedPaintMap before = std::exchange(shown_map, the_lab->map());
    return hand_over(changed_rects(before.get(), *shown_map));
}

const LabArray* lab_texels(int x, int y, int width, int height) {
    return hand_over(read_texels(*the_lab->map(), {x, y, width, height}));
}

int lab_step(float dt_s) {
    return the_lab->step(dt_s);
}

const LabArray* lab_flakes() {
    const DebrisView view = the_lab->flakes();
    std::vector<Flake> flakes;
    for (const std::vector<DebrisPiece>* pieces : {view.settled.get(), &view.flying}) {
        for (const DebrisPiece& piece : *pieces) {
            flakes.push_back({{piece.position_m, piece.size_m},
                              {piece.rotation.x, piece.rotation.y, piece.rotation.z, piece.rotation.w},
                              {piece.velocity_mps, piece.heat},
                              {piece.colour, piece.kind == DebrisKind::spark ? -1 : piece.shape}});
        }
    }
    return hand_over(flakes);
}

const LabArray* lab_flake_atlas() {
    return hand_over(debris_atlas().rgba);
}
