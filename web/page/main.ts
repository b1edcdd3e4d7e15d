// Joins the page's controls, the lab and the studio.
import { Camera, type Vec3 } from './camera.ts';
import { listen, type Spot } from './gestures.ts';
import { download } from './gl.ts';
import { Lab } from './lab.ts';
import instantiate from './paint_lab.mjs';
import { buildStudio, loadShaders } from './studio.ts';

function find<T extends Element>(selector: string, kind: new () => T): T {
    const element = document.querySelector(selector);
    if (!(element instanceof kind)) throw new Error(`The page has no ${selector}.`);
    return element;
}

const canvas = find('#studio', HTMLCanvasElement);
const controls = find('#controls', HTMLFormElement);
const status = find('#status', HTMLElement);
const energySlider = find('#energy', HTMLInputElement);
const colourPicker = find('#colour', HTMLInputElement);
const swatches = [...document.querySelectorAll<HTMLInputElement>('[name=swatch]')];

const longestStep_s = 0.1;

function energy_j(): number {
    return Number((10 ** energySlider.valueAsNumber).toPrecision(2));
}

function energyText(): string {
    return `${String(energy_j() / 1000)} kJ`;
}

function chosenColour(): Vec3 {
    const channel = (at: number) => {
        const shown = parseInt(colourPicker.value.slice(at, at + 2), 16) / 255;
        return shown <= 0.04045 ? shown / 12.92 : ((shown + 0.055) / 1.055) ** 2.4;
    };
    return [channel(1), channel(3), channel(5)];
}

function showControls(): void {
    find('#energy-text', HTMLOutputElement).value = energyText();
    energySlider.ariaValueText = energyText();
    for (const swatch of swatches) {
        swatch.style.setProperty('--swatch', swatch.value);
        swatch.checked = swatch.value === colourPicker.value;
    }
}

function showFault(fault: unknown): void {
    const box = find('#fault', HTMLElement);
    box.textContent = `The paint lab could not start. ${fault instanceof Error ? fault.message : String(fault)}`;
    box.hidden = false;
    status.textContent = '';
}

/** Returns the function that asks for a frame. Frames go on only while something is in the air. */
function animate(lab: Lab, draw: () => void): () => void {
    let isWaiting = false;
    let lastFrame_ms: number | undefined;
    function frame(now_ms: number): void {
        isWaiting = false;
        const isMoving = lab.step(Math.min((now_ms - (lastFrame_ms ?? now_ms - 16)) / 1000, longestStep_s));
        lastFrame_ms = isMoving ? now_ms : undefined;
        draw();
        canvas.ariaBusy = String(isMoving);
        if (isMoving) redraw();
    }
    function redraw(): void {
        if (!isWaiting) requestAnimationFrame(frame);
        isWaiting = true;
        canvas.ariaBusy = 'true';
    }
    return redraw;
}

function connectGestures(lab: Lab, camera: Camera, redraw: () => void): void {
    const rayAt = ({ x, y }: Spot) => camera.ray(x, y);
    const report = (what: string) => {
        status.textContent = `${what} · the marks take ${String(lab.mapBytes() / 1024)} KB`;
        redraw();
    };
    listen(canvas, {
        isOnDoor: (spot) => lab.isOnDoor(rayAt(spot)),
        dent: (spot) => {
            if (lab.dent(rayAt(spot), energy_j())) report(`Dent of ${energyText()}`);
        },
        drag: (spot, time_s) => {
            const speed_mps = lab.drag(rayAt(spot), time_s);
            if (speed_mps > 0) report(`Scratch at ${speed_mps.toFixed(1)} m/s`);
        },
        lift: () => {
            lab.lift();
        },
        turn: (yaw, pitch) => {
            camera.turn(yaw, pitch);
            redraw();
        },
        magnify: (factor, { x, y }) => {
            camera.magnify(factor, x, y);
            redraw();
        },
    });
}

async function start(): Promise<void> {
    showControls();
    const gl = canvas.getContext('webgl2', { alpha: false });
    if (!gl) throw new Error('This browser has no WebGL 2.');
    const carFile = download('car.crumple').then((response) => response.arrayBuffer());
    const [wasm, car, shaders] = await Promise.all([instantiate(), carFile, loadShaders()]);
    const lab = new Lab(wasm, new Uint8Array(car));
    const camera = new Camera(lab.bounds);
    let drawStudio = buildStudio(gl, shaders, lab);

    const redraw = animate(lab, () => {
        const view = Number(find('[name=view]:checked', HTMLInputElement).value);
        drawStudio(camera, { colour: chosenColour(), view });
    });
    const resize = () => {
        const density = Math.min(window.devicePixelRatio, 2);
        canvas.width = Math.max(1, Math.round(canvas.clientWidth * density));
        canvas.height = Math.max(1, Math.round(canvas.clientHeight * density));
        camera.aspect = canvas.width / canvas.height;
        redraw();
    };
    const reset = () => {
        lab.reset();
        status.textContent = 'Fresh paint';
        redraw();
    };

    new ResizeObserver(resize).observe(canvas);
    connectGestures(lab, camera, redraw);
    find('#respray', HTMLButtonElement).addEventListener('click', reset);
    controls.addEventListener('input', ({ target }) => {
        if (target instanceof HTMLInputElement && target.name === 'swatch') colourPicker.value = target.value;
        showControls();
        lab.setColour(chosenColour());
        redraw();
    });
    // Phones take the GPU away from a page in the background. The marks are safe in the lab.
    canvas.addEventListener('webglcontextlost', (event) => {
        event.preventDefault();
    });
    canvas.addEventListener('webglcontextrestored', () => {
        drawStudio = buildStudio(gl, shaders, lab);
        redraw();
    });

    lab.setColour(chosenColour());
    resize();
    reset();
    controls.inert = false;
}

start().catch(showFault);
