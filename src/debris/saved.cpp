#include "debris/saved.hpp"

namespace crumple::debris {

void Saved::transfer_piece(Archive& archive, Field::Piece& piece, double now_s) {
    archive.choice(piece.phase, Field::Phase::settled);
    if (piece.phase == Field::Phase::unused) return;
    archive(piece.leg_end_s, piece.born_s, piece.leg_s, piece.life_s, piece.spin_radps, piece.colour, piece.size_m,
            piece.support, piece.bounces);
    for (Vec3* vector : {&piece.position_m, &piece.velocity_mps, &piece.acceleration_mps2, &piece.end_m, &piece.normal,
                         &piece.spin_axis})
        archive.within(*vector, 1e8F);
    archive.choice(piece.kind, DebrisKind::spark);
    archive.choice(piece.shape, static_cast<std::uint8_t>(debris_shape_count - 1));
    // A piece flies leg by leg until it has caught up.
    archive.require(piece.phase == Field::Phase::settled || piece.leg_end_s > now_s - 1, "debris is behind the time");
}

void Saved::transfer_field(Archive& archive, Field& field) {
    static_assert(sizeof field.random_ == sizeof(std::uint64_t));
    const int slots = static_cast<int>(field.pieces_.size());
    archive.expect(slots, "its debris has other budgets");
    archive.bytes(&field.random_, sizeof field.random_);
    archive(field.gravity_mps2_, field.up_, field.now_s_);
    archive.require(field.now_s_ >= 0 && field.now_s_ < 1e10, "its debris has no valid time");
    archive.within(field.patrol_slot_, 0, slots - 1);
    archive.within(field.doubtful_slots_, 0, slots);
    for (Field::Ring& ring : field.rings_) archive.within(ring.next, 0, ring.size - 1);

    std::vector<bool> is_unlisted(slots);
    std::size_t flying = 0;
    for (int slot = 0; slot < slots; ++slot) {
        Field::Piece& piece = field.pieces_[slot];
        transfer_piece(archive, piece, field.now_s_);
        if (piece.phase == Field::Phase::settled && archive.is_reading()) field.settle(piece, piece.support);
        is_unlisted[slot] = piece.phase != Field::Phase::settled && piece.phase != Field::Phase::unused;
        flying += is_unlisted[slot] ? 1 : 0;
    }
    archive.list(field.flying_, [&](int& slot) {
        archive.within(slot, 0, slots - 1);
        archive.require(is_unlisted[slot], "a piece of debris is listed wrongly");
        is_unlisted[slot] = false;
    });
    archive.require(field.flying_.size() == flying, "a piece of debris is not listed");
}

} // namespace crumple::debris
