// Marks in the paint: which hits and scrapes make them, and when they are drawn.
#pragma once

#include "world/system.hpp"

namespace crumple {

struct CarPaint;
struct WorldPaint;

extern const System paint_system;

} // namespace crumple
