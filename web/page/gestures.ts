// Turns the mouse, pens, fingers and keys into dents, scratches and camera moves.

/** In the picture, from -1 to 1, with y upwards. */
export interface Spot {
    x: number;
    y: number;
}

export interface Actions {
    isOnDoor(spot: Spot): boolean;
    dent(spot: Spot): void;
    drag(spot: Spot, time_s: number): void;
    lift(): void;
    turn(yaw: number, pitch: number): void;
    magnify(factor: number, spot: Spot): void;
}

// A finger wobbles this far in a tap.
const slop_px = 8;
const turnPerPixel = 0.005;
const middle: Spot = { x: 0, y: 0 };
const lowerPanel: Spot = { x: 0, y: -0.2 };

export function listen(canvas: HTMLCanvasElement, actions: Actions): void {
    const pointers = new Map<number, PointerEvent>();
    let gesture: 'press' | 'scratch' | 'turn' | 'pinch' | undefined;

    function spotOf({ clientX, clientY }: { clientX: number; clientY: number }): Spot {
        const box = canvas.getBoundingClientRect();
        return { x: (2 * (clientX - box.left)) / box.width - 1, y: 1 - (2 * (clientY - box.top)) / box.height };
    }

    function gap_px(a: PointerEvent, b: PointerEvent): number {
        return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    }

    function drag(event: PointerEvent): void {
        actions.drag(spotOf(event), event.timeStamp / 1000);
    }

    function pinch(event: PointerEvent, before: PointerEvent): void {
        const other = [...pointers.values()].find((pointer) => pointer.pointerId !== event.pointerId);
        if (!other) return;
        const between = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
        actions.magnify((gap_px(event, other) + 1) / (gap_px(before, other) + 1), spotOf(between));
    }

    canvas.addEventListener('pointerdown', (event) => {
        canvas.setPointerCapture(event.pointerId);
        pointers.set(event.pointerId, event);
        actions.lift();
        if (pointers.size > 1) gesture = 'pinch';
        else gesture = event.button === 0 && actions.isOnDoor(spotOf(event)) ? 'press' : 'turn';
    });

    canvas.addEventListener('pointermove', (event) => {
        const before = pointers.get(event.pointerId);
        if (!before) {
            canvas.classList.toggle('over-door', actions.isOnDoor(spotOf(event)));
            return;
        }
        if (gesture === 'press') {
            if (gap_px(event, before) < slop_px) return;
            gesture = 'scratch';
            // The pointer may have rested since it came down, which is no part of the drag's speed.
            actions.drag(spotOf(before), Math.max(before.timeStamp, event.timeStamp - 50) / 1000);
        }
        pointers.set(event.pointerId, event);
        if (gesture === 'scratch') {
            // A slow frame merges many moves into one event. Only secure pages can ask for them.
            const moves = window.isSecureContext && 'getCoalescedEvents' in event ? event.getCoalescedEvents() : [];
            (moves.length > 0 ? moves : [event]).forEach(drag);
        } else if (gesture === 'turn') {
            actions.turn((event.clientX - before.clientX) * turnPerPixel, (event.clientY - before.clientY) * turnPerPixel);
        } else {
            pinch(event, before);
        }
    });

    for (const type of ['pointerup', 'pointercancel'] as const) {
        canvas.addEventListener(type, (event) => {
            const before = pointers.get(event.pointerId);
            if (!before) return;
            pointers.delete(event.pointerId);
            if (gesture === 'press' && type === 'pointerup') actions.dent(spotOf(before));
            actions.lift();
        });
    }

    canvas.addEventListener('contextmenu', (event) => {
        event.preventDefault();
    });

    canvas.addEventListener(
        'wheel',
        (event) => {
            event.preventDefault();
            const scrolled_px = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
            actions.magnify(Math.exp(-0.0015 * scrolled_px), spotOf(event));
        },
        { passive: false },
    );

    const turns: Record<string, [number, number] | undefined> = {
        ArrowLeft: [-0.1, 0],
        ArrowRight: [0.1, 0],
        ArrowUp: [0, -0.1],
        ArrowDown: [0, 0.1],
    };
    canvas.addEventListener('keydown', (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        const turn = turns[event.key];
        if (turn) actions.turn(...turn);
        else if (event.key === '+' || event.key === '=') actions.magnify(1.2, middle);
        else if (event.key === '-') actions.magnify(1 / 1.2, middle);
        else if (event.key === 'Enter') actions.dent(lowerPanel);
        else return;
        event.preventDefault();
    });
}
