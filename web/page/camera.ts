// A camera that circles the door. Axes are Crumple's: +Y is up, and the door faces +X.

export type Vec3 = readonly [number, number, number];

export interface Ray {
    from: Vec3;
    direction: Vec3;
}

export interface Bounds {
    low: Vec3;
    high: Vec3;
}

const halfViewSlope = 0.27;

function sum(...terms: (readonly [Vec3, number])[]): Vec3 {
    const along = (axis: 0 | 1 | 2) => terms.reduce((total, [vector, weight]) => total + vector[axis] * weight, 0);
    return [along(0), along(1), along(2)];
}

function clamp(value: number, low: number, high: number): number {
    return Math.min(Math.max(value, low), high);
}

export class Camera {
    /** Width over height. */
    aspect = 1;
    private yaw = 0.3;
    private pitch = 0.07;
    private zoom = 1;
    private target: Vec3;
    private readonly bounds: Bounds;

    constructor(bounds: Bounds) {
        this.bounds = bounds;
        this.target = this.home();
    }

    turn(yaw: number, pitch: number): void {
        this.yaw = clamp(this.yaw + yaw, -1.25, 1.25);
        this.pitch = clamp(this.pitch + pitch, -0.05, 1.1);
    }

    /** Closes in on what is at (x, y) of the picture, each from -1 to 1, or backs off to the whole door. */
    magnify(factor: number, x = 0, y = 0): void {
        const zoom = clamp(this.zoom * factor, 1, 5);
        if (zoom > this.zoom) {
            const { right, up } = this.axes();
            const step = this.distance() * halfViewSlope * (1 - this.zoom / zoom);
            const moved = sum([this.target, 1], [right, step * x * this.aspect], [up, step * y]);
            const { low, high } = this.bounds;
            this.target = [this.target[0], clamp(moved[1], low[1] + 0.1, high[1]), clamp(moved[2], low[2], high[2])];
        } else if (zoom < this.zoom) {
            const kept = (1 - 1 / zoom) / (1 - 1 / this.zoom);
            this.target = sum([this.target, kept], [this.home(), 1 - kept]);
        }
        this.zoom = zoom;
    }

    eye(): Vec3 {
        return sum([this.target, 1], [this.axes().back, this.distance()]);
    }

    /** The columns take (x, y, 1) of the picture to a direction in the room. */
    lens(): [Vec3, Vec3, Vec3] {
        const { right, up, back } = this.axes();
        return [sum([right, halfViewSlope * this.aspect]), sum([up, halfViewSlope]), sum([back, -1])];
    }

    ray(x: number, y: number): Ray {
        const [right, up, ahead] = this.lens();
        return { from: this.eye(), direction: sum([right, x], [up, y], [ahead, 1]) };
    }

    private home(): Vec3 {
        return sum([this.bounds.low, 0.5], [this.bounds.high, 0.5], [[0, -0.08, 0], 1]);
    }

    private distance(): number {
        const [, height, length] = sum([this.bounds.high, 1], [this.bounds.low, -1]);
        return Math.max(0.68 * height, (0.6 * length) / this.aspect) / halfViewSlope / this.zoom;
    }

    private axes(): { right: Vec3; up: Vec3; back: Vec3 } {
        const [cosYaw, sinYaw] = [Math.cos(this.yaw), Math.sin(this.yaw)];
        const [cosPitch, sinPitch] = [Math.cos(this.pitch), Math.sin(this.pitch)];
        return {
            right: [sinYaw, 0, -cosYaw],
            up: [-cosYaw * sinPitch, cosPitch, -sinYaw * sinPitch],
            back: [cosYaw * cosPitch, sinPitch, sinYaw * cosPitch],
        };
    }
}
