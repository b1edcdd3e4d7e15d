#include "net/paint_log.hpp"

#include "world/saves/sections.hpp"

namespace crumple::net {
namespace {

constexpr std::size_t steps_in_a_message = 256;

std::uint64_t revision_of(const Car& car) {
    return car.paint ? car.paint->revision : 0;
}

bool has_same_tiles(const PaintMap& a, const PaintMap& b) {
    return std::ranges::equal(a.tiles, b.tiles, [](const auto& one, const auto& other) {
        return one && other ? *one == *other : one == other;
    });
}

} // namespace

void transfer(Archive& archive, PaintStep& step) {
    archive.choice(step.kind, PaintStep::Kind::coarsen);
    PaintMark& mark = step.mark;
    if (step.kind != PaintStep::Kind::coarsen) archive(mark.parts);
    if (step.kind != PaintStep::Kind::mark) return;
    archive.choice(mark.kind, MarkKind::scrape);
    archive(mark.variant, mark.centre_m, mark.outward, mark.slide, mark.radius_m, mark.strength, mark.scuff,
            step.most_tiles);
}

SharedPaintMap take_step(const WorldState& world, const Car& car, const SharedPaintMap& map, const PaintStep& step) {
    if (step.kind == PaintStep::Kind::coarsen)
        return or_fail(decode_paint_map(encode_paint_map(map.get(), paint_map_budget_bytes), paint_map_size(car)));
    const Result<Painter>& painter = painter_of(car);
    if (!painter) throw Failure(painter.error().message);
    if (step.kind == PaintStep::Kind::respray) return map ? or_fail(painter->respray(map, step.mark.parts)) : nullptr;
    return or_fail(
        draw_stroke(car, map, {step.mark, step.most_tiles, world.paint ? world.paint->settings.patterns : nullptr}));
}

void PaintLog::add(const PaintStep& step) {
    steps_.push_back(step);
    if (steps_.size() <= most_paint_steps) return;
    steps_.pop_front();
    if (++first_ > base_at_) base_.reset();
}

void PaintLog::restart(std::uint64_t revision) {
    base_at_ = first_ = end() + 1;
    steps_.clear();
    revision_ = revision;
    base_ = revision != 0 ? std::nullopt : std::optional(Bytes());
}

void PaintLog::note(const PaintChange& change) {
    if (change.revision_before != revision_) restart(change.revision_before);
    add({change.is_respray ? PaintStep::Kind::respray : PaintStep::Kind::mark, change.stroke.mark,
         change.stroke.most_tiles});
    revision_ = change.revision;
}

void PaintLog::follow(const Car& car) {
    if (revision_of(car) != revision_) restart(revision_of(car));
}

void PaintLog::make_base(WorldState& world, Car& car) {
    const SharedPaintMap map = paint_map_of(car);
    base_ = encode_paint_map(map.get(), paint_map_budget_bytes);
    const SharedPaintMap sent = or_fail(decode_paint_map(*base_, paint_map_size(car)));
    base_at_ = end();
    if (!sent || has_same_tiles(*sent, *map)) return;
    // Peers that have the fine map coarsen it for themselves, which costs no traffic.
    ++base_at_;
    add({PaintStep::Kind::coarsen});
    replace_map(world, car, sent);
    revision_ = revision_of(car);
}

Bytes PaintLog::catch_up(WorldState& world, Car& car, std::optional<std::uint64_t>& place) {
    if (!place || *place < first_) {
        if (!base_) make_base(world, car);
        place = base_at_;
        return message(Message::paint_map, [&](Archive& archive) { archive(car.id, *base_); });
    }
    const auto from = steps_.begin() + static_cast<std::ptrdiff_t>(*place - first_);
    std::vector<PaintStep> steps(from, from + std::min<std::ptrdiff_t>(steps_.end() - from, steps_in_a_message));
    *place += steps.size();
    return message(Message::paint_steps, [&](Archive& archive) { archive(car.id, steps); });
}

} // namespace crumple::net
